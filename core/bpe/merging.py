"""The training loop: find the most frequent pair, merge it everywhere, mend the counts."""

from typing import NamedTuple

import numpy as np

from ..arrays import Ids, Longs
from ..compiled import compiled_inline
from ..intrinsics import prefetch
from .heap import pop, push
from .pair_table import AHEAD, GAP, UNBOOKED, Ledger, book, note_site, priority

LEADERS = 6  # how many of the best pairs are recorded at each step


class History(NamedTuple):
    """Row k is the state after k merges. Its first leader is the next merge."""

    leaders: Ids  # (steps, LEADERS, 3): left id, right id, count; count 0 where there is none
    sizes: Longs  # the text's length in tokens


class Board(NamedTuple):
    """The best pairs, in order. They stay out of the heap, as most lead for several steps."""

    keys: Longs
    pairs: Longs
    used: Longs  # one number: how many there are


def new_board() -> Board:
    return Board(*(np.zeros(size, np.int64) for size in (LEADERS + 1, LEADERS + 1, 1)))


@compiled_inline
def merge_best_pairs(
    ledger: Ledger, board: Board, history: History, step: int, stop: int, symbols: int
) -> tuple[int, bool]:
    """Merge up to step `stop`. Returns the step reached, and whether the floor is in the way."""
    while True:
        update_board(ledger, board)
        if board.used[0] < LEADERS and ledger.floor > 1:
            return step, True
        for place in range(board.used[0]):
            pair, row = ledger.pairs[board.pairs[place]], history.leaders[step, place]
            row[0], row[1], row[2] = pair.left, pair.right, pair.count
        if step == stop or board.used[0] == 0:
            return step, False
        saved = merge_pair(ledger, board.pairs[0], symbols + step)
        history.sizes[step + 1] = history.sizes[step] - saved
        step += 1


@compiled_inline
def merge_pair(ledger: Ledger, number: int, token: int) -> int:
    """Replace a pair by `token`, left to right. Returns how many tokens the text lost."""
    cells, pairs, lengths = ledger.cells, ledger.pairs, ledger.lengths
    pair = pairs[number]
    left_length = lengths[pair.left]
    length = lengths[token] = left_length + lengths[pair.right]
    half = len(ledger.sites) // 2
    on_left, on_right = ledger.sites[:half], ledger.sites[half:]
    lefts = rights = saved = 0
    for index in range(pair.start, pair.stop):
        prefetch(cells, ledger.occurrences[index + AHEAD])
        at = ledger.occurrences[index]
        if cells[at].pair != number:  # an earlier merge took one of its two tokens
            continue
        weight, before, after = cells[at].weight, cells[at - 1].token, cells[at + length].token
        previous = at - lengths[before]
        for broken in (previous, at + left_length):
            pairs[cells[broken].pair].count -= weight
            cells[broken].pair = UNBOOKED
        cells[at].token, cells[at].pair, cells[at + length - 1].token = token, UNBOOKED, token
        saved += weight
        if before == token:  # as in `abab`: the last site's partner has just become `token`
            on_right[rights - 1].partner = token
        elif before != GAP:
            note_site(on_left, lefts, previous, before, weight)
            lefts += 1
        if after != GAP:
            note_site(on_right, rights, at, after, weight)
            rights += 1
    pair.count = 0
    book(ledger, on_left[:lefts], token, np.bool_(False))
    book(ledger, on_right[:rights], token, np.bool_(True))
    return saved


@compiled_inline
def update_board(ledger: Ledger, board: Board) -> None:
    """Send back the leaders whose counts fell, then let the heap's best take their places."""
    kept = 0
    for place in range(board.used[0]):
        if _still_holds(ledger, board.keys[place], board.pairs[place]):
            board.keys[kept], board.pairs[kept] = board.keys[place], board.pairs[place]
            kept += 1
    heap = ledger.heap
    while heap.used[0] and (kept < LEADERS or heap.entries[0].key < board.keys[kept - 1]):
        key, number = pop(heap)
        if not _still_holds(ledger, key, number):
            continue
        place = kept
        while place and key < board.keys[place - 1]:
            board.keys[place], board.pairs[place] = board.keys[place - 1], board.pairs[place - 1]
            place -= 1
        board.keys[place], board.pairs[place] = key, number
        if kept == LEADERS:
            push(heap, board.keys[kept], board.pairs[kept])
        else:
            kept += 1
    board.used[0] = kept


@compiled_inline
def _still_holds(ledger: Ledger, key: int, number: int) -> bool:
    """Whether `key` is up to date. If not, the pair goes back in the heap with its true count."""
    pair = ledger.pairs[number]
    if priority(pair) == key:
        return True
    if pair.count >= ledger.floor:
        push(ledger.heap, priority(pair), number)
    return False
