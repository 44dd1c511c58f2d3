"""A text's commonest pieces with their counts: the table on which BPE is worked by hand."""

from dataclasses import dataclass

import numpy as np

from ..corpus.scanner import offsets_of, spread
from .alphabet import Symbols, Unit, alphabet_of, cut
from .encoder import encode_pieces, rank_table
from .tokenizer import Tokenizer

LONGEST_PIECE = 30  # symbols


@dataclass(frozen=True, eq=False)
class WordTable:
    symbols: Symbols
    counts: tuple[int, ...]
    left_out: int  # how many other distinct pieces the text has

    def rows(self, tokenizer: Tokenizer, merges: int) -> list[list[int]]:
        """Each piece's tokens after the tokenizer's first `merges` merges."""
        ranks = rank_table(tokenizer.pairs[:merges], len(tokenizer.alphabet))
        tokens = encode_pieces(ranks, self.symbols)
        return [row.tolist() for row in np.split(tokens.ids, tokens.offsets[1:])[:-1]]


def word_table(text: str, unit: Unit, size: int = 18) -> WordTable:
    """The `size` commonest pieces that hold a pair and are short enough to show."""
    pieces = cut(text, unit)
    symbols = alphabet_of(pieces, unit).symbols(pieces)
    lengths = np.diff(symbols.offsets)
    fitting = np.flatnonzero((lengths > 1) & (lengths <= LONGEST_PIECE))
    common = fitting[np.argsort(-pieces.counts[fitting], kind="stable")[:size]].astype(np.int32)
    offsets = offsets_of(lengths[common])
    ids = spread(common, symbols.ids, symbols.offsets, int(offsets[-1]))
    counts = tuple(pieces.counts[common].tolist())
    return WordTable(Symbols(ids, offsets), counts, len(lengths) - len(common))
