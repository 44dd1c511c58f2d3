"""A text's commonest pieces with their counts: the table on which BPE is worked by hand."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Ids
from ..corpus.scanner import expand, offsets_of
from .alphabet import Symbols, Unit, alphabet_of, cut
from .tokenizer import Tokenizer

LONGEST_PIECE = 30  # symbols


class Word(NamedTuple):
    tokens: list[int]
    times: int


@dataclass(frozen=True, eq=False)
class WordTable:
    words: Symbols  # the commonest first
    counts: Ids
    distinct: int  # how many distinct pieces the whole text has

    def merged(self, tokenizer: Tokenizer, merges: int) -> WordTable:
        """The same words after the tokenizer's first `merges` merges."""
        words = tokenizer.first(merges).encode_pieces(self.words)
        return WordTable(words, self.counts, self.distinct)

    def holding(self, left: int, right: int) -> list[int]:
        """The rows in which `left` stands just before `right`."""
        ids, offsets = self.words
        places = np.flatnonzero((ids[:-1] == left) & (ids[1:] == right))
        rows = np.searchsorted(offsets, places, side="right") - 1
        holders: list[int] = np.unique(rows[places + 1 < offsets[rows + 1]]).tolist()
        return holders

    def rows(self, numbers: Iterable[int]) -> list[Word]:
        """Those rows, each once, the commonest first."""
        ids, offsets = self.words
        return [
            Word(ids[offsets[row] : offsets[row + 1]].tolist(), int(self.counts[row]))
            for row in sorted(set(numbers))
        ]


def word_table(text: str, unit: Unit, size: int = 3000, longest: int = LONGEST_PIECE) -> WordTable:
    """The `size` commonest pieces that hold a pair and have at most `longest` symbols."""
    pieces = cut(text, unit)
    symbols = alphabet_of(pieces, unit).symbols(pieces)
    lengths = np.diff(symbols.offsets)
    fitting = np.flatnonzero((lengths > 1) & (lengths <= longest))
    order = np.lexsort((lengths[fitting], -pieces.counts[fitting]))
    common = fitting[order[:size]].astype(np.int32)
    offsets = offsets_of(lengths[common])
    ids = expand(common, symbols.ids, symbols.offsets, int(offsets[-1]))
    return WordTable(Symbols(ids, offsets), pieces.counts[common], len(lengths))
