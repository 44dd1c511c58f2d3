"""Words with their vectors, and what a training run leaves behind."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Doubles, Floats, Longs
from ..corpus.words import fold_spelling
from ..errors import UserError
from ..projection.geometry import unit_rows
from .options import Options
from .subwords import NgramTable

LONGEST_QUERY = 200  # characters
TABLE_BLOCK = 64  # rows whose cosines with every word are held at once
PIECE_MARK = "…"  # typed after a BPE piece that is spelt like a whole word


def whole_word_forms(word: str) -> tuple[str, ...]:
    """How a vocabulary may spell a whole word: as a BPE token of either kind, or as it is."""
    return f"{word}</w>", f"␣{word}", f" {word}", word


class Neighbour(NamedTuple):
    word: str
    cosine: float

    def __repr__(self) -> str:
        return f"({self.word!r}, {self.cosine:.3f})"


@dataclass(frozen=True, eq=False, repr=False)
class WordVectors:
    """Any words with any vectors, most frequent first."""

    words: tuple[str, ...]
    vectors: Floats  # (words, dim)
    counts: Longs  # occurrences in the corpus; all 0 for vectors from a file that has no counts

    def __repr__(self) -> str:
        return "<WordVectors: {:,} words × {} numbers>".format(*self.vectors.shape)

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
        bare = typed.strip()
        joined = "_".join(fold_spelling(bare).split())  # New York, once it is kept whole
        spellings = (typed, bare, bare.lower(), fold_spelling(bare), joined)
        forms = [form for spelling in spellings for form in whole_word_forms(spelling)]
        forms.append(typed.removesuffix(PIECE_MARK))
        return next((self.index[form] for form in forms if form in self.index), None)

    def spelling(self, token: str) -> str:
        """What to type to find exactly this token."""
        row = self.index.get(token)
        bare = token.removesuffix("</w>").removeprefix("␣")
        return next((s for s in (bare, token) if s and self.find(s) == row), token + PIECE_MARK)

    def token(self, typed: str) -> str:
        """The vocabulary's spelling of a typed word. A word that it lacks stays as it is."""
        row = self.find(typed)
        return typed.strip() if row is None else self.words[row]

    def vector(self, word: str) -> Floats:
        row = self.find(word)
        if row is None:
            return self._unseen_vector(word.strip())
        return np.asarray(self.vectors[row])

    def has_vector(self, word: str) -> bool:
        return self.find(word) is not None

    def nearest(self, word: str, k: int = 10) -> list[Neighbour]:
        """A word's k nearest other words, by cosine.

        >>> space = WordVectors(("a", "b", "c"), np.float32([[1, 0], [1, 1], [0, 1]]), np.ones(3))
        >>> space.nearest("a")
        [('b', 0.707), ('c', 0.000)]
        """
        return self.nearest_to(self.vector(word), k, without=[self.find(word)])

    def analogy(self, word: str, *, minus: str, plus: str, k: int = 10) -> list[Neighbour]:
        """The words nearest to `word` − `minus` + `plus`, but for those three, as is usual."""
        given = [word, minus, plus]
        b, a, c = unit_rows(np.stack(list(map(self.vector, given))))
        return self.nearest_to(b - a + c, k, without=map(self.find, given))

    def nearest_to(
        self, vector: Floats, k: int = 10, without: Iterable[int | None] = ()
    ) -> list[Neighbour]:
        """The k words with the highest cosine to a vector, but for the rows in `without`."""
        if not isinstance(k, int | np.integer) or k < 1:
            raise UserError("k is {value}. Choose a whole number, 1 or more.", value=k)
        cosines = np.clip(self.units @ unit_rows(vector), -1, 1)
        cosines[[row for row in without if row is not None]] = -np.inf
        best = np.sort(np.argpartition(-cosines, min(k, len(cosines)) - 1)[:k])
        best = best[np.argsort(-cosines[best], kind="stable")]
        return [Neighbour(self.words[r], float(cosines[r])) for r in best if cosines[r] > -np.inf]

    def nearest_table(self, rows: Longs, k: int = 10) -> tuple[Longs, Floats]:
        """`nearest` for many rows at once: the neighbours' rows and cosines, each (rows, k)."""
        k = min(k, len(self.words) - 1)
        nearest, cosines = np.empty((len(rows), k), np.int64), np.empty((len(rows), k), np.float32)
        for start in range(0, len(rows), TABLE_BLOCK):
            part = slice(start, start + TABLE_BLOCK)
            block = self.units[rows[part]] @ self.units.T
            each = np.arange(len(block))
            block[each, rows[part]] = -np.inf
            for rank in range(k):  # for so small a k, quicker than a partition
                best = nearest[part, rank] = block.argmax(axis=1)
                cosines[part, rank], block[each, best] = block[each, best], -np.inf
        return nearest, cosines

    def _unseen_vector(self, word: str) -> Floats:
        raise UserError("“{word}” has no vector: it is not in the vocabulary.", word=word)


@dataclass(frozen=True, eq=False, repr=False)
class Snapshots:
    """The most frequent words' vectors at moments of the run, from noise to the end."""

    epochs: Doubles
    frames: NDArray[np.float16]  # (moments, words, dim), in half precision to save memory

    def of(self, rows: Longs | list[int]) -> Floats:
        """These words at each moment."""
        return self.frames[:, rows].astype(np.float32)

    def cosines(self, first: int, second: int) -> Floats:
        """The cosine of two words at each moment."""
        return np.asarray(unit_rows(self.of([first, second])).prod(axis=1).sum(axis=1))

    def typical_cosines(self) -> Floats:
        """The mean cosine of all pairs at each moment: |Σ units|² counts each pair twice."""
        count = self.frames.shape[1]
        sums = [unit_rows(frame.astype(np.float32)).sum(axis=0) for frame in self.frames]
        summed = np.square(sums).sum(axis=1)
        return np.asarray((summed - count) / (count * (count - 1)), np.float32)


@dataclass(frozen=True, eq=False, repr=False)
class Embeddings(WordVectors):
    options: Options
    loss_epochs: Doubles
    losses: Doubles  # mean loss of one prediction, in nats, since the point before
    snapshots: Snapshots
    ngrams: NgramTable | None  # fastText only
    ngram_vectors: Floats
    seconds: float  # processor time spent learning, both cores together
    stopped: bool

    def __repr__(self) -> str:
        size, dim = self.vectors.shape
        return f"<Embeddings: {size:,} words × {dim} numbers, {self.options.method}>"

    def snapshot_row(self, word: str) -> int:
        row, kept = self.find(word), self.snapshots.frames.shape[1]
        if row is None or row >= kept:
            raise UserError(
                "Training is recorded for the {count:,} most frequent words, and “{word}” is not "
                "among them. Choose a more frequent word.",
                count=kept,
                word=word,
            )
        return row

    def has_vector(self, word: str) -> bool:
        return super().has_vector(word) or bool(self.known_ngrams(word))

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
