"""Why two words are neighbours: the context words that both of them stand beside."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Doubles
from ..corpus.concordance import Concordance, Line
from .vectors import Embeddings

CONTEXTS = 6
LINES = 3  # for each of the two words, beside each context word


@dataclass(frozen=True)
class SharedContext:
    word: str
    counts: tuple[int, int]  # how often it stands in the window of each of the two words
    lines: tuple[list[Line], list[Line]]


@dataclass(frozen=True, eq=False, repr=False)
class SharedContexts:
    by_neighbour: dict[str, list[SharedContext]]


class _Windows:
    """All that stands within the window of one word."""

    def __init__(self, index: Concordance, token: int, window: int) -> None:
        self.index, self.token = index, token
        self.centres, self.around = index.windows(token, window)
        self.ids = index.stream.ids[self.around]
        self.counts = np.bincount(self.ids, minlength=len(index.stream.vocabulary))

    def weights(self) -> Doubles:
        """High for a context that is frequent here, and more so than in the whole text."""
        stream = self.index.stream
        here = self.counts / max(len(self.ids), 1)
        anywhere = np.maximum(stream.counts, 1) / len(stream.ids)
        return np.asarray(here**0.75 * np.log(np.maximum(here / anywhere, 1)))  # share × PPMI

    def lines(self, context: int) -> list[Line]:
        """From the closest pairs, which come first."""
        places = np.flatnonzero(self.ids == context)
        spaced = places[:: max(len(places) // (4 * LINES), 1)][:LINES]
        lines = (self.index.line(self.centres[at], context=[self.around[at]]) for at in spaced)
        return list(dict.fromkeys(lines))


def shared_contexts(trained: Embeddings, index: Concordance, word: str) -> SharedContexts | None:
    """For each of a word's neighbours, the contexts that best explain their likeness.

    `index` is of the text that the vectors were trained on. A word that is not in it has none.
    """
    vocabulary, window = index.stream.vocabulary, trained.options.window
    if trained.find(word) is None:
        return None
    own = _Windows(index, vocabulary.index(trained.token(word)), window)
    own_weights, found = own.weights(), {}
    for near in trained.nearest(word):
        other = _Windows(index, vocabulary.index(near.word), window)
        shared = np.flatnonzero((own.counts > 0) & (other.counts > 0))
        shared = shared[(shared != own.token) & (shared != other.token)]
        weights = (own_weights * other.weights())[shared]
        found[near.word] = [
            SharedContext(
                vocabulary[context],
                (int(own.counts[context]), int(other.counts[context])),
                (own.lines(context), other.lines(context)),
            )
            for context in shared[np.argsort(-weights, kind="stable")[:CONTEXTS]].tolist()
        ]
    return SharedContexts(found)
