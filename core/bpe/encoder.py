"""Apply merges to a piece: a doubly linked list of tokens and a min-heap of adjacent pairs.

Bulk encoding and the step-by-step trace both run `link` and `take_step`.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ids, Longs
from ..compiled import compiled_inline, in_parallel
from ..corpus.scanner import WORTH_A_THREAD, offsets_of
from ..corpus.scanner_table import home_slot
from .alphabet import Symbols
from .heap import Heap, new_heap, pop, push
from .pair_table import ID_BITS

NODE = np.dtype([("token", "i4"), ("previous", "i4"), ("next", "i4")], align=True)
NONE = -1  # no neighbour, no rank, an empty slot, or the token of a node that was absorbed
POSITION_BITS = 32

# What became of a popped entry.
MERGED, LEFT_ABSORBED, PAIR_CHANGED = range(3)


class Ranks(NamedTuple):
    """An open-addressed table from a pair of tokens to the rank of its merge."""

    slots: Longs  # left id, right id and rank, packed
    first_token: int  # the merge of rank r makes token `first_token + r`


def rank_table(pairs: Ids, first_token: int) -> Ranks:
    ranks = Ranks(np.full(4 << len(pairs).bit_length(), NONE, np.int64), first_token)
    _fill(ranks.slots, pairs)
    return ranks


def new_list(longest: int) -> tuple[NDArray[Any], Heap]:
    """Room for a piece. A merge pops one entry and pushes at most two."""
    return np.empty(longest, NODE), new_heap(2 * longest)


def encode_pieces(ranks: Ranks, symbols: Symbols) -> Symbols:
    """The tokens of each distinct piece."""
    sizes = np.diff(symbols.offsets)

    def encode_span(span: tuple[int, int]) -> Ids:
        offsets = symbols.offsets[span[0] : span[1] + 1]
        nodes, heap = new_list(int(np.diff(offsets).max(initial=0)))
        tokens = np.empty(offsets[-1] - offsets[0], np.int32)
        written = _encode(ranks, symbols.ids, offsets, nodes, heap, tokens, sizes[span[0] :])
        return tokens[:written]

    if len(symbols.ids) < WORTH_A_THREAD:
        return Symbols(encode_span((0, len(sizes))), offsets_of(sizes))
    middle = int(np.searchsorted(symbols.offsets, len(symbols.ids) // 2))
    halves = in_parallel(encode_span, [(0, middle), (middle, len(sizes))])
    return Symbols(np.concatenate(halves), offsets_of(sizes))


@compiled_inline
def link(ranks: Ranks, symbols: Ids, nodes: NDArray[Any], heap: Heap) -> None:
    """Make a node of each symbol, and push every adjacent pair that has a merge."""
    for position in range(len(symbols)):
        node = nodes[position]
        node.token, node.previous, node.next = symbols[position], position - 1, position + 1
    nodes[len(symbols) - 1].next = NONE
    for position in range(len(symbols) - 1):
        _push_pair(ranks, nodes, heap, position)


@compiled_inline
def take_step(ranks: Ranks, nodes: NDArray[Any], heap: Heap) -> int:
    """Pop the lowest (rank, position). Merge that pair, unless the entry has gone stale."""
    key, pushed_pair = pop(heap)
    rank, position = key >> POSITION_BITS, key & (1 << POSITION_BITS) - 1
    left = nodes[position]
    if left.token == NONE:
        return LEFT_ABSORBED
    # Having a neighbour is not enough: it must still be the pair that was pushed.
    if left.next == NONE or _pair_at(nodes, position) != pushed_pair:
        return PAIR_CHANGED
    right = nodes[left.next]
    left.token, left.next, right.token = ranks.first_token + rank, right.next, NONE
    if left.previous != NONE:
        _push_pair(ranks, nodes, heap, np.int64(left.previous))
    if left.next != NONE:
        nodes[left.next].previous = position
        _push_pair(ranks, nodes, heap, position)
    return MERGED


@compiled_inline
def _pair_at(nodes: NDArray[Any], position: Any) -> int:
    pair: int = nodes[position].token << ID_BITS | nodes[nodes[position].next].token
    return pair


@compiled_inline
def _push_pair(ranks: Ranks, nodes: NDArray[Any], heap: Heap, position: Any) -> None:
    """Push the pair that starts at `position`, if it has a merge."""
    pair = _pair_at(nodes, position)
    entry = ranks.slots[_find(ranks.slots, pair)]
    if entry != NONE:
        rank = entry & (1 << ID_BITS) - 1
        push(heap, rank << POSITION_BITS | position, pair)


@compiled_inline
def _find(slots: Longs, pair: int) -> int:
    """The slot that holds `pair`, or the empty one where it belongs."""
    slot = home_slot(pair, len(slots) - 1)
    while slots[slot] != NONE and slots[slot] >> ID_BITS != pair:
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@compiled_inline
def _fill(slots: Longs, pairs: Ids) -> None:
    for rank in range(len(pairs)):
        pair = pairs[rank, 0] << ID_BITS | pairs[rank, 1]
        slots[_find(slots, pair)] = pair << ID_BITS | rank


@compiled_inline
def _encode(
    ranks: Ranks,
    symbols: Ids,
    offsets: Longs,
    nodes: NDArray[Any],
    heap: Heap,
    tokens: Ids,
    sizes: Longs,
) -> int:
    """Write each piece's `tokens` and its size in tokens. Returns how many tokens there are."""
    written = 0
    for piece in range(len(offsets) - 1):
        link(ranks, symbols[offsets[piece] : offsets[piece + 1]], nodes, heap)
        while heap.used[0]:
            take_step(ranks, nodes, heap)
        position, first = 0, written
        while position != NONE:
            tokens[written], position = nodes[position].token, nodes[position].next
            written += 1
        sizes[piece] = written - first
    return written
