"""Encode many pieces at once, each by the quicker of two methods that give the same tokens."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ids, Longs
from ..compiled import compiled_inline, in_parallel
from ..corpus.scanner import WORTH_A_THREAD, offsets_of
from .alphabet import Symbols
from .heap import Heap
from .heap_encoder import encode_by_merging, new_list
from .longest_match import LONGEST_WORD, Trie, encode_by_matching
from .ranks import Ranks

WORTH_A_TRIE = 1 << 17  # symbols; with fewer, building the trie costs more than it saves


def encode_pieces(ranks: Ranks, trie: Trie | None, symbols: Symbols) -> Symbols:
    """The tokens of each piece. With no trie, every piece goes through the heap."""
    sizes = np.diff(symbols.offsets)

    def encode_span(span: tuple[int, int]) -> Ids:
        offsets, own_sizes = symbols.offsets[span[0] : span[1] + 1], sizes[span[0] : span[1]]
        nodes, heap = new_list(int(own_sizes.max(initial=0)))
        tokens = np.empty(offsets[-1] - offsets[0], np.int32)
        return tokens[: _encode(ranks, trie, symbols.ids, offsets, nodes, heap, tokens, own_sizes)]

    if len(symbols.ids) < WORTH_A_THREAD:
        return Symbols(encode_span((0, len(sizes))), offsets_of(sizes))
    middle = int(np.searchsorted(symbols.offsets, len(symbols.ids) // 2))
    halves = in_parallel(encode_span, [(0, middle), (middle, len(sizes))])
    return Symbols(np.concatenate(halves), offsets_of(sizes))


@compiled_inline
def _encode(
    ranks: Ranks,
    trie: Trie | None,
    symbols: Ids,
    offsets: Longs,
    nodes: NDArray[Any],
    heap: Heap,
    tokens: Ids,
    sizes: Longs,
) -> int:
    """Write each piece's `tokens` and its size in tokens. Returns how many tokens there are."""
    written = 0
    for piece in range(len(sizes)):
        word = symbols[offsets[piece] : offsets[piece + 1]]
        if trie is not None and len(word) <= LONGEST_WORD:
            sizes[piece] = encode_by_matching(ranks, trie, word, tokens[written:])
        else:
            sizes[piece] = encode_by_merging(ranks, nodes, heap, word, tokens[written:])
        written += sizes[piece]
    return written
