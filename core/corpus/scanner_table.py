"""An open-addressed table that gives each distinct piece a number as the scanner meets it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bytes, Ids, Longs
from ..compiled import compiled_inline
from ..intrinsics import eight_bytes

SLOT = np.dtype([("key", "i8"), ("piece", "i8")], align=True)  # key 0: empty
# Where the piece first stood; `closed` is 1 if an end-of-word symbol follows it.
PIECE = np.dtype([("start", "i4"), ("width", "i4"), ("closed", "i4"), ("seen", "i4")], align=True)
GOLDEN = np.uint64(0x61C8864680B583EB)  # 2^64 / φ², odd: multiplying by it scatters keys
SHORT = 7  # a piece of so many bytes fits in its key, beside its size


class PieceTable(NamedTuple):
    slots: NDArray[Any]  # a power of two of them, never more than half full
    pieces: NDArray[Any]  # by piece number
    used: Longs  # one number: how many pieces there are


def new_table(capacity: int) -> PieceTable:
    slots = np.zeros(2 << capacity.bit_length(), SLOT)
    return PieceTable(slots, np.empty(len(slots) // 2, PIECE), np.zeros(1, np.int64))


def with_room(table: PieceTable, extra: int) -> PieceTable:
    """The table, or a larger copy if `extra` more pieces would not fit."""
    used = table.used[0]
    if used + extra <= len(table.pieces):
        return table
    larger = new_table(int(used + extra))
    larger.pieces[:used], larger.used[0] = table.pieces[:used], used
    _move_slots(table.slots, larger.slots)
    return larger


@compiled_inline
def scatter(key: int) -> Any:
    """key × GOLDEN, wrapped around. Numba compiles a signed product as if it never overflowed."""
    return np.int64(np.uint64(key) * GOLDEN)


@compiled_inline
def home_slot(key: int, mask: int) -> int:
    slot: int = scatter(key ^ key >> 29) >> 32 & mask
    return slot


@compiled_inline
def _move_slots(old: NDArray[Any], new: NDArray[Any]) -> None:
    mask = len(new) - 1
    for index in range(len(old)):
        if old[index].key:
            slot = home_slot(old[index].key, mask)
            while new[slot].key:
                slot = (slot + 1) & mask
            new[slot].key, new[slot].piece = old[index].key, old[index].piece


@compiled_inline
def _key(data: Bytes, start: int, size: int, closed: int) -> int:
    """Positive: the short piece itself. Negative: a hash of the long one."""
    if size <= SHORT:
        return eight_bytes(data, start) & ((1 << 8 * size) - 1) | (size << 1 | closed) << 56
    key = size
    for at in range(start, start + size - 8, 8):
        key = scatter(key ^ eight_bytes(data, at))
        key ^= key >> 29
    key = scatter(key ^ eight_bytes(data, start + size - 8))
    return int(key ^ key >> 29) & ~1 | closed | -1 << 63


@compiled_inline
def _same_bytes(data: Bytes, one: int, other: int, size: int) -> bool:
    differences = eight_bytes(data, one + size - 8) ^ eight_bytes(data, other + size - 8)
    for offset in range(0, size - 8, 8):
        differences |= eight_bytes(data, one + offset) ^ eight_bytes(data, other + offset)
    return differences == 0


@compiled_inline
def intern(table: PieceTable, data: Bytes, start: int, size: int, closed: int) -> int:
    """The number of this piece, which is the next free one if the piece is new."""
    slots, pieces = table.slots, table.pieces
    key, mask = _key(data, start, size, closed), len(slots) - 1
    slot = home_slot(key, mask)
    while slots[slot].key:
        if slots[slot].key == key:
            number = slots[slot].piece
            known = pieces[number]
            if key > 0 or (known.width == size and _same_bytes(data, known.start, start, size)):
                return int(number)
        slot = (slot + 1) & mask
    number = table.used[0]
    table.used[0] += 1
    slots[slot].key, slots[slot].piece = key, number
    piece = pieces[number]
    piece.start, piece.width, piece.closed, piece.seen = start, size, closed, 0
    return int(number)


@compiled_inline
def absorb(table: PieceTable, data: Bytes, others: NDArray[Any], numbers: Ids) -> None:
    """Add another table's pieces to this one, and write their new `numbers`."""
    for index in range(len(others)):
        other = others[index]
        start, size, closed = np.int64(other.start), np.int64(other.width), np.int64(other.closed)
        numbers[index] = intern(table, data, start, size, closed)  # type: ignore[arg-type]
        table.pieces[numbers[index]].seen += other.seen
