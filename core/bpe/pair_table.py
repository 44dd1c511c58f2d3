"""How often each adjacent pair occurs, and where, so that a merge need not count again.

The distinct pieces lie end to end in `cells`, one cell a symbol, with a GAP between pieces. A
token of n symbols covers n cells and writes its id in the first and the last, so both of its
neighbours are one step away.

All occurrences of a pair appear in the merge that makes its newer token, and its count can only
fall after that. So they are written once, side by side. A pair that starts with fewer than
`min_count` of them is not tracked, since most pairs are rare and never win. When the tracked pairs
run out, training lowers `min_count` and counts again.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ids, Longs
from ..compiled import compiled_inline
from ..intrinsics import prefetch
from .alphabet import Symbols
from .heap import Heap, new_heap, push


def _record(*fields: str) -> np.dtype[Any]:
    return np.dtype([(field, "i4") for field in fields], align=True)


CELL = _record("token", "pair", "weight")  # the pair that starts here; how often the piece occurs
PAIR = _record("left", "right", "count", "start", "stop")  # its cells: occurrences[start:stop]
SITE = _record("cell", "partner", "weight")  # one place of a new token, and its neighbour there
TALLY = _record("count", "sites", "pair", "cursor")  # the sites that share one partner

GAP = -1
UNTRACKED = 0  # pair 0 stands for every pair that is not tracked; its count means nothing
AHEAD = 12  # how many occurrences ahead to fetch from memory
ID_BITS = 18  # a heap key holds a count and two token ids in 63 bits
MAX_TOKENS = 1 << ID_BITS
MAX_SYMBOLS = (1 << (63 - 2 * ID_BITS)) - 1


class PairTable(NamedTuple):
    cells: NDArray[Any]
    lengths: Ids  # each token's length in cells; lengths[GAP] is 1
    min_count: int
    pairs: NDArray[Any]
    occurrences: Ids
    used: Longs  # two numbers: how many pairs and how many occurrences there are
    heap: Heap  # of pairs; a key may overstate a count that has fallen since
    sites: NDArray[Any]  # scratch
    tallies: NDArray[Any]  # scratch, by partner; zero between uses
    partners: Ids  # scratch


def lay_out(symbols: Symbols, weights: Ids) -> NDArray[Any]:
    """The cells of distinct pieces that occur `weights` times each."""
    cells = np.empty(len(symbols.ids) + len(symbols.offsets), CELL)
    _lay_out(symbols.ids, symbols.offsets, weights, cells)
    return cells


def count_pairs(cells: NDArray[Any], lengths: Ids, min_count: int, text_size: int) -> PairTable:
    """Track every pair that occurs at least `min_count` times in a text of `text_size` symbols."""
    # Joining two tokens makes at most two new occurrences, one with each neighbour.
    most_pairs = 3 * min(len(cells), text_size // min_count) + 1
    table = PairTable(
        cells,
        lengths,
        min_count,
        pairs=np.empty(most_pairs, PAIR),
        occurrences=np.empty(3 * len(cells) + AHEAD, np.int32),
        used=np.array([UNTRACKED + 1, 0], np.int64),
        heap=new_heap(most_pairs),
        sites=np.empty(len(cells) + 2, SITE),
        tallies=np.zeros(len(lengths), TALLY),
        partners=np.empty(len(lengths), np.int32),
    )
    _add_all_pairs(table, np.zeros(len(lengths) + 1, np.int64))
    return table


@compiled_inline
def priority(pair: Any) -> int:
    """Lower is better: the highest count, then the lowest (left id, right id)."""
    key: int = (-pair.count << 2 * ID_BITS) + (pair.left << ID_BITS | pair.right)
    return key


@compiled_inline
def note_site(sites: NDArray[Any], index: int, cell: int, partner: int, weight: int) -> None:
    sites[index].cell, sites[index].partner, sites[index].weight = cell, partner, weight


@compiled_inline
def add_pairs(table: PairTable, sites: NDArray[Any], token: int, token_is_left: np.bool_) -> None:
    """Count the pairs that `token` forms at `sites`, and track those that reach `min_count`."""
    tallies, partners = table.tallies, 0
    for site in sites:
        tally = tallies[site.partner]
        table.partners[partners] = site.partner
        partners += tally.sites == 0
        tally.sites += 1
        tally.count += site.weight
    for partner in table.partners[:partners]:
        tally = tallies[partner]
        tally.pair = UNTRACKED
        if tally.count >= table.min_count:
            left, right = (token, partner) if token_is_left else (np.int64(partner), token)
            _add_pair(table, tally, left, right)
        tally.count = tally.sites = 0
    for site in sites:
        tally = tallies[site.partner]
        if tally.pair != UNTRACKED:
            table.cells[site.cell].pair = tally.pair
            table.occurrences[tally.cursor] = site.cell
            tally.cursor += 1


@compiled_inline
def _add_pair(table: PairTable, tally: Any, left: Any, right: Any) -> None:
    tally.pair, tally.cursor = table.used[0], table.used[1]
    table.used[0] += 1
    table.used[1] += tally.sites
    pair = table.pairs[tally.pair]
    pair.left, pair.right, pair.count = left, right, tally.count
    pair.start, pair.stop = tally.cursor, table.used[1]
    push(table.heap, priority(pair), table.used[0] - 1)


@compiled_inline
def _lay_out(symbols: Ids, offsets: Longs, weights: Ids, cells: NDArray[Any]) -> None:
    for piece in range(len(offsets)):
        gap = cells[offsets[piece] + piece]
        gap.token, gap.pair, gap.weight = GAP, UNTRACKED, 0
    for piece in range(len(weights)):
        for at in range(offsets[piece], offsets[piece + 1]):
            cell = cells[at + piece + 1]
            cell.token, cell.pair, cell.weight = symbols[at], UNTRACKED, weights[piece]


@compiled_inline
def _sort_by_left_token(table: PairTable, ends: Longs) -> None:
    """A counting sort of the cells that start a pair. Token t's group ends at `ends[t]`."""
    cells = table.cells
    for placing in range(2):
        at = 1
        while at < len(cells) - 1:
            token = cells[at].token
            following = at + table.lengths[token]
            if token != GAP and cells[following].token != GAP:
                if placing:
                    table.occurrences[ends[token]] = at
                ends[token + 1 - placing] += 1
            at = following
        if not placing:
            for group in range(1, len(ends)):
                ends[group] += ends[group - 1]


@compiled_inline
def _add_all_pairs(table: PairTable, ends: Longs) -> None:
    # `occurrences` first holds the sorted cells. Each token's cells are copied to `sites`
    # before `add_pairs` writes over them.
    _sort_by_left_token(table, ends)
    cells, start = table.cells, 0
    for token in range(len(table.lengths) - 1):
        for index in range(start, ends[token]):
            prefetch(cells, table.occurrences[index + AHEAD])
            at = table.occurrences[index]
            cells[at].pair = UNTRACKED
            partner = cells[at + table.lengths[token]].token
            note_site(table.sites, index - start, at, partner, cells[at].weight)
        add_pairs(table, table.sites[: ends[token] - start], token, np.bool_(True))
        start = ends[token]
