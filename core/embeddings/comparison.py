"""Two sets of vectors, A and B: the words that both know, and whose neighbours differ most."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..corpus.stream import TokenStream
from ..errors import UserError
from ..progress import OnProgress, keep_going
from .options import Options
from .queries import TRUSTED_COUNT
from .training import train_on_stream
from .vectors import Embeddings, WordVectors

CANDIDATES = 1500  # the most frequent shared words
CLEAR_CHANGE = 3  # neighbours of ten
SEED_STEP = 1_000_003  # far from A's and B's own seeds, which may be 0 and 1


@dataclass(frozen=True)
class Change:
    word: str  # as B spells it
    kept: int  # neighbours, of ten, that A and B both list
    kept_by_seed: int  # the same for two runs that differ only in their seed


def counterpart(word: str, own: WordVectors, other: WordVectors) -> str | None:
    """The other vocabulary's spelling of a word: `king</w>` among BPE tokens for `king`."""
    row = other.find(own.spelling(word))
    return None if row is None else other.words[row]


def shared_words(
    a: WordVectors, b: WordVectors, among: Sequence[str] | None = None
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those of B's words (or of `among`) that A has too: as A spells them, and as B does."""
    found = {counterpart(word, b, a): word for word in reversed(among or b.words)}
    pairs = sorted(((x, y) for x, y in found.items() if x is not None), key=lambda p: b.index[p[1]])
    if len(pairs) < 2:
        raise UserError(
            "A and B have fewer than two of these words in common, so there is nothing to "
            "compare. Choose other words or another corpus, or unpin A."
        )
    return tuple(x for x, _ in pairs), tuple(y for _, y in pairs)


def with_another_seed(
    stream: TokenStream, options: Options, *, on_progress: OnProgress = keep_going
) -> Embeddings:
    again = replace(options, seed=options.seed + SEED_STEP)
    return train_on_stream(stream, again, on_progress=on_progress)


def most_changed(
    a: WordVectors, b: WordVectors, a_again: WordVectors, b_again: WordVectors
) -> list[Change]:
    """The words whose neighbours differ between A and B by clearly more than between seeds.

    `a_again` and `b_again` are A and B with another seed. A word is listed if each of the four
    pairings of an A with a B keeps at least three neighbours fewer than both pairs of seeds do.
    """
    pairs = [
        (x, y)
        for x, y in zip(*shared_words(a, b), strict=True)
        if not (_is_rare(a, x) or _is_rare(b, y))
    ][:CANDIDATES]
    in_a, in_b = [x for x, _ in pairs], [y for _, y in pairs]
    lists_a = [_neighbour_sets(run, in_a) for run in (a, a_again)]
    lists_b = [_neighbour_sets(run, in_b) for run in (b, b_again)]
    by_seed = np.minimum(_overlaps(*lists_a), _overlaps(*lists_b))
    across = np.array([_overlaps(x, y) for x in lists_a for y in lists_b])
    clear = np.flatnonzero(by_seed - across.max(axis=0) >= CLEAR_CHANGE)
    ranked = clear[np.argsort((across[0] - by_seed)[clear], kind="stable")]
    return [Change(in_b[i], int(across[0, i]), int(by_seed[i])) for i in ranked.tolist()]


def _is_rare(space: WordVectors, word: str) -> bool:
    return bool(0 < space.counts[space.index[word]] < TRUSTED_COUNT)


def _neighbour_sets(space: WordVectors, words: Sequence[str]) -> list[set[str]]:
    nearest, _ = space.nearest_table(np.array([space.index[word] for word in words], np.int64))
    names = {row: space.spelling(space.words[row]).lower() for row in np.unique(nearest).tolist()}
    return [{names[row] for row in rows} for rows in nearest.tolist()]


def _overlaps(first: list[set[str]], second: list[set[str]]) -> list[int]:
    return [len(x & y) for x, y in zip(first, second, strict=True)]
