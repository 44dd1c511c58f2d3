"""A binary min-heap in an array. The trainer keeps pairs in it, and the encoder positions."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Longs
from ..compiled import compiled_inline

ENTRY = np.dtype([("key", "i8"), ("value", "i8")], align=True)


class Heap(NamedTuple):
    entries: NDArray[Any]  # the children of entry i are 2i + 1 and 2i + 2
    used: Longs  # one number: how many entries there are


def new_heap(capacity: int) -> Heap:
    return Heap(np.empty(capacity + 1, ENTRY), np.zeros(1, np.int64))


@compiled_inline
def _sift_up(entries: NDArray[Any], hole: int, key: int, value: int) -> None:
    """Put an entry at the empty place `hole`, or above it while its parent's key is larger."""
    while hole > 0 and key < entries[(hole - 1) >> 1].key:
        parent = (hole - 1) >> 1
        entries[hole].key, entries[hole].value = entries[parent].key, entries[parent].value
        hole = parent
    entries[hole].key, entries[hole].value = key, value


@compiled_inline
def push(heap: Heap, key: int, value: int) -> None:
    _sift_up(heap.entries, heap.used[0], key, value)
    heap.used[0] += 1


@compiled_inline
def pop(heap: Heap) -> tuple[int, int]:
    """Remove and return the entry with the lowest key."""
    entries = heap.entries
    lowest = entries[0].key, entries[0].value
    heap.used[0] -= 1
    last = heap.used[0]
    # Move the root's empty place down to a leaf, then sift the last entry up from there. Unlike
    # the usual sift-down, this has no branch that the CPU would often mispredict.
    hole = 0
    while 2 * hole + 2 <= last:
        child = 2 * hole + 1
        child += entries[child + 1].key < entries[child].key
        entries[hole].key, entries[hole].value = entries[child].key, entries[child].value
        hole = child
    _sift_up(entries, hole, entries[last].key, entries[last].value)
    return lowest
