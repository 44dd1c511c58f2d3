"""Apply merges to a piece: a doubly linked list of tokens and a min-heap of adjacent pairs.

The step-by-step trace runs the same `link` and `take_step`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ids
from ..compiled import compiled_inline
from .heap import Heap, new_heap, pop, push
from .pair_table import ID_BITS
from .ranks import NONE, Ranks, rank_of

# A node that was absorbed has the token NONE.
NODE = np.dtype([("token", "i4"), ("previous", "i4"), ("next", "i4")], align=True)
POSITION_BITS = 32

# What became of a popped entry.
MERGED, LEFT_ABSORBED, PAIR_CHANGED = range(3)


def new_list(longest: int) -> tuple[NDArray[Any], Heap]:
    """Room for a piece. A merge pops one entry and pushes at most two."""
    return np.empty(longest, NODE), new_heap(2 * longest)


@compiled_inline
def encode_by_merging(ranks: Ranks, nodes: NDArray[Any], heap: Heap, word: Ids, tokens: Ids) -> int:
    """Write the word's tokens, and return how many there are."""
    link(ranks, word, nodes, heap)
    while heap.used[0]:
        take_step(ranks, nodes, heap)
    count = position = 0
    while position != NONE:
        tokens[count], position = nodes[position].token, nodes[position].next
        count += 1
    return count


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
    rank = rank_of(ranks, pair)
    if rank != NONE:
        push(heap, rank << POSITION_BITS | position, pair)
