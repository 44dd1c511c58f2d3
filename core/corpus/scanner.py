"""One compiled pass that cuts a text into pieces and numbers the distinct ones.

A novel has a million words but only some thousands of distinct ones, so all later work (merging,
encoding, segmenting) is done once for each distinct piece and then copied to its places.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bytes, Ids, Longs
from ..compiled import compiled_inline, in_parallel
from . import scanner_rules as rules
from .scanner_rules import BLANK, CHARACTERS, END, SPACE
from .scanner_table import PieceTable, absorb, intern, new_table, with_room

WORTH_A_THREAD = 1 << 16  # bytes or symbols; with fewer, starting threads costs more than it saves


@dataclass(frozen=True, eq=False)
class Pieces:
    """A text as pieces. Distinct pieces are numbered in order of first appearance."""

    data: Bytes  # the text, as padded UTF-8
    order: Ids  # the number of each piece, in reading order
    starts: Ids  # the byte at which each begins, in reading order
    spellings: Bytes  # distinct piece i is spellings[offsets[i] : offsets[i + 1]]
    offsets: Longs
    counts: Ids  # how often each distinct piece occurs


def scan(text: str, rule: int) -> Pieces:
    """Cut a text by one of `scanner_rules`. Under CHARACTERS, a space spells the end of a word."""
    return scan_bytes(text.encode("utf-8", "surrogatepass"), rule)


def scan_bytes(encoded: bytes, rule: int) -> Pieces:
    data, size = np.frombuffer(encoded + rules.PADDING, np.uint8), len(encoded)
    if size < WORTH_A_THREAD:
        table, order, starts = _scan_part(data, rule, 0, size)
    else:
        table, order, starts = _scan_halves(data, rule, size)
    distinct = table.pieces[: table.used[0]]
    offsets = offsets_of(distinct["width"] + distinct["closed"])
    spellings = np.empty(offsets[-1], np.uint8)
    _copy_spellings(data, distinct, spellings)
    return Pieces(data, order, starts, spellings, offsets, distinct["seen"].copy())


def offsets_of(sizes: NDArray[np.integer[Any] | np.bool_]) -> Longs:
    """Where each of several runs begins when they are laid end to end: [2, 3] gives [0, 2, 5]."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def expand(order: Ids, tokens: Ids, offsets: Longs, total: int) -> Ids:
    """Replace each piece in `order` by tokens[offsets[piece] : offsets[piece + 1]]."""
    ids = np.empty(total, np.int32)
    _expand(order, tokens, offsets, ids)
    return ids


def _scan_halves(data: Bytes, rule: int, size: int) -> tuple[PieceTable, Ids, Ids]:
    cut = rules.safe_cut(data, rules.character_kinds(), size // 2)
    first, second = in_parallel(lambda span: _scan_part(data, rule, *span), [(0, cut), (cut, size)])
    others = second[0].pieces[: second[0].used[0]]
    table, numbers = with_room(first[0], len(others)), np.empty(len(others), np.int32)
    absorb(table, data, others, numbers)
    order = np.concatenate([first[1], second[1]])
    _renumber(order[len(first[1]) :], numbers)
    return table, order, np.concatenate([first[2], second[2]])


def _scan_part(data: Bytes, rule: int, at: int, stop: int) -> tuple[PieceTable, Ids, Ids]:
    # Room for a piece a byte. Pages that are never written cost no memory.
    order, starts = np.empty(stop - at, np.int32), np.empty(stop - at, np.int32)
    table, found = new_table((stop - at) // 128), 0
    while at < stop:
        table = with_room(table, 1)
        at, found = _scan(
            data, rules.character_kinds(), rule, at, stop, table, order, starts, found
        )
    return table, order[:found], starts[:found]


@compiled_inline
def _scan(
    data: Bytes,
    kinds: Bytes,
    rule: int,
    at: int,
    stop: int,
    table: PieceTable,
    order: Ids,
    starts: Ids,
    found: int,
) -> tuple[int, int]:
    """Scan until `stop` or until the table is full. Returns the new `at` and `found`."""
    while at < stop and table.used[0] < len(table.pieces):
        end = rules.piece_end(data, kinds, at, rule)
        if end == at:
            at = rules.read_character(data, at)[1]
            continue
        closed = 1 if rule == CHARACTERS and rules.kind_at(data, kinds, end) in (SPACE, END) else 0
        number = intern(table, data, at, end - at, closed)
        table.pieces[number].seen += 1
        order[found], starts[found] = number, at
        found += 1
        at = end + (rule != rules.GPT2 and data[end] == BLANK and end < stop)
    return at, found


@compiled_inline
def _renumber(order: Ids, numbers: Ids) -> None:
    for index in range(len(order)):
        order[index] = numbers[order[index]]


@compiled_inline
def _copy_spellings(data: Bytes, distinct: NDArray[Any], spellings: Bytes) -> None:
    written = 0
    for piece in distinct:
        source, target = data[piece.start :], spellings[written:]
        for at in range(piece.width):
            target[at] = source[at]
        written += piece.width
        if piece.closed:
            spellings[written] = BLANK
            written += 1


@compiled_inline
def _expand(order: Ids, tokens: Ids, offsets: Longs, ids: Ids) -> None:
    written = 0
    for piece in order:
        for at in range(offsets[piece], offsets[piece + 1]):
            ids[written] = tokens[at]
            written += 1
