"""Words with their vectors, and what a training run leaves behind."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Doubles, Floats, Longs
from ..corpus.words import fold_spelling
from ..errors import UserError
from ..projection.geometry import unit_rows
from .options import Options
from .subwords import NgramTable

LONGEST_QUERY = 200  # characters
PIECE_MARK = "…"  # typed after a BPE piece that is spelt like a whole word


def whole_word_forms(word: str) -> tuple[str, ...]:
    """How a vocabulary may spell a whole word: as a BPE token of either kind, or as it is."""
    return f"{word}</w>", f"␣{word}", f" {word}", word


@dataclass(frozen=True, eq=False)
class WordVectors:
    """Any words with any vectors, most frequent first."""

    words: tuple[str, ...]
    vectors: Floats  # (words, dim)
    counts: Longs  # occurrences in the corpus

    @staticmethod
    def by_frequency(words: Sequence[str], vectors: Floats, counts: Longs) -> WordVectors:
        """From rows in any order, such as a transformer's. Words that never occur are left out."""
        rows = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return WordVectors(tuple(words[row] for row in rows.tolist()), vectors[rows], counts[rows])

    @cached_property
    def index(self) -> dict[str, int]:
        """The row of each word."""
        return {word: row for row, word in reversed(list(enumerate(self.words)))}

    @cached_property
    def units(self) -> Floats:
        """The vectors at length 1, so that a dot product is a cosine."""
        return unit_rows(self.vectors)

    def find(self, typed: str) -> int | None:
        """The row of a word as someone would type it: in any case, without BPE's marks.

        `king` is the whole word if there is one, and `king…` the piece that begins `kingdom`.
        """
        spellings = (typed, typed.strip(), typed.strip().lower(), fold_spelling(typed.strip()))
        forms = [form for spelling in spellings for form in whole_word_forms(spelling)]
        forms.append(typed.removesuffix(PIECE_MARK))
        return next((self.index[form] for form in forms if form in self.index), None)

    def spelling(self, token: str) -> str:
        """What to type to find exactly this token."""
        row = self.index.get(token)
        bare = token.removesuffix("</w>").removeprefix("␣")
        return next((s for s in (bare, token) if s and self.find(s) == row), token + PIECE_MARK)

    def vector(self, word: str) -> Floats:
        row = self.find(word)
        if row is None:
            return self._unseen_vector(word.strip())
        return np.asarray(self.vectors[row])

    def _unseen_vector(self, word: str) -> Floats:
        raise UserError("“{word}” has no vector: it is not in the vocabulary.", word=word)


@dataclass(frozen=True, eq=False)
class Film:
    """The most frequent words' vectors at moments of the run, from noise to the end."""

    epochs: Doubles
    frames: Floats  # (moments, words, dim)

    def cosines(self, first: int, second: int) -> Floats:
        """The cosine of two words at each moment."""
        products = unit_rows(self.frames[:, first]) * unit_rows(self.frames[:, second])
        return np.asarray(products.sum(axis=1))

    def typical_cosines(self) -> Floats:
        """The mean cosine of all pairs at each moment: |Σ units|² counts each pair twice."""
        count = self.frames.shape[1]
        summed = np.square(unit_rows(self.frames).sum(axis=1)).sum(axis=1)
        return np.asarray((summed - count) / (count * (count - 1)), np.float32)


@dataclass(frozen=True, eq=False)
class Embeddings(WordVectors):
    options: Options
    loss_epochs: Doubles
    losses: Doubles  # mean loss of one prediction, in nats, since the point before
    film: Film
    ngrams: NgramTable | None  # fastText only
    ngram_vectors: Floats
    seconds: float  # processor time spent learning, both cores together
    stopped: bool

    def known_ngrams(self, word: str) -> list[tuple[str, int]]:
        """The pieces from which fastText builds a vector for an unseen word, with their rows."""
        return self.ngrams.known(fold_spelling(word.strip())[:LONGEST_QUERY]) if self.ngrams else []

    def _unseen_vector(self, word: str) -> Floats:
        if self.ngrams is None:
            raise UserError(
                "“{word}” has no vector. CBOW and skip-gram keep one row for each whole word that "
                "they met often enough (here, {min_count:,} or more times). fastText can build "
                "a vector from its pieces.",
                word=word,
                min_count=self.options.min_count,
            )
        rows = list(dict.fromkeys(row for _, row in self.known_ngrams(word)))
        if not rows:
            raise UserError(
                "“{word}” has no vector: none of its n-grams occurs in the vocabulary. "
                "Try another spelling.",
                word=word,
            )
        return np.asarray(self.ngram_vectors[rows].mean(axis=0))
