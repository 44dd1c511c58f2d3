"""The training loop: find the most frequent pair, merge it everywhere, update the counts."""

from typing import NamedTuple

import numpy as np

from ..arrays import Ids, Longs
from ..compiled import compiled_inline
from ..intrinsics import prefetch
from .heap import pop, push
from .pair_table import AHEAD, GAP, UNTRACKED, PairTable, add_pairs, note_site, priority

LEADERS = 6  # how many of the best pairs are recorded at each step


class History(NamedTuple):
    """Row k is the state after k merges. Its first leader is the next merge."""

    leaders: Ids  # (steps, LEADERS, 3): left id, right id, count; count 0 where there is none
    sizes: Longs  # the text's length in tokens


class TopPairs(NamedTuple):
    """The best pairs, in order. They stay out of the heap, as most lead for several steps."""

    keys: Longs
    pairs: Longs
    used: Longs  # one number: how many there are


def new_top_pairs() -> TopPairs:
    return TopPairs(*(np.zeros(size, np.int64) for size in (LEADERS + 1, LEADERS + 1, 1)))


@compiled_inline
def merge_best_pairs(
    table: PairTable, top: TopPairs, history: History, step: int, stop: int, symbols: int
) -> tuple[int, bool]:
    """Merge up to step `stop`. Returns the step reached, and whether a recount is needed.

    It is needed when too few tracked pairs are left: a pair below `min_count` might now lead.
    """
    while True:
        update_top_pairs(table, top)
        if top.used[0] < LEADERS and table.min_count > 1:
            return step, True
        for place in range(top.used[0]):
            pair, row = table.pairs[top.pairs[place]], history.leaders[step, place]
            row[0], row[1], row[2] = pair.left, pair.right, pair.count
        if step == stop or top.used[0] == 0:
            return step, False
        saved = merge_pair(table, top.pairs[0], symbols + step)
        history.sizes[step + 1] = history.sizes[step] - saved
        step += 1


@compiled_inline
def merge_pair(table: PairTable, number: int, token: int) -> int:
    """Replace a pair by `token`, left to right. Returns how many tokens the text lost."""
    cells, pairs, lengths = table.cells, table.pairs, table.lengths
    pair = pairs[number]
    left_length = lengths[pair.left]
    length = lengths[token] = left_length + lengths[pair.right]
    half = len(table.sites) // 2
    on_left, on_right = table.sites[:half], table.sites[half:]
    lefts = rights = saved = 0
    for index in range(pair.start, pair.stop):
        prefetch(cells, table.occurrences[index + AHEAD])
        at = table.occurrences[index]
        if cells[at].pair != number:  # an earlier merge took one of its two tokens
            continue
        weight, before, after = cells[at].weight, cells[at - 1].token, cells[at + length].token
        previous = at - lengths[before]
        for broken in (previous, at + left_length):
            pairs[cells[broken].pair].count -= weight
            cells[broken].pair = UNTRACKED
        cells[at].token, cells[at].pair, cells[at + length - 1].token = token, UNTRACKED, token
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
    add_pairs(table, on_left[:lefts], token, np.bool_(False))
    add_pairs(table, on_right[:rights], token, np.bool_(True))
    return saved


@compiled_inline
def update_top_pairs(table: PairTable, top: TopPairs) -> None:
    """Return to the heap the top pairs whose counts fell, then refill `top` from the heap."""
    kept = 0
    for place in range(top.used[0]):
        if _is_current(table, top.keys[place], top.pairs[place]):
            top.keys[kept], top.pairs[kept] = top.keys[place], top.pairs[place]
            kept += 1
    heap = table.heap
    while heap.used[0] and (kept < LEADERS or heap.entries[0].key < top.keys[kept - 1]):
        key, number = pop(heap)
        if not _is_current(table, key, number):
            continue
        place = kept
        while place and key < top.keys[place - 1]:
            top.keys[place], top.pairs[place] = top.keys[place - 1], top.pairs[place - 1]
            place -= 1
        top.keys[place], top.pairs[place] = key, number
        if kept == LEADERS:
            push(heap, top.keys[kept], top.pairs[kept])
        else:
            kept += 1
    top.used[0] = kept


@compiled_inline
def _is_current(table: PairTable, key: int, number: int) -> bool:
    """Whether `key` is up to date. If not, the pair goes back in the heap with its true count."""
    pair = table.pairs[number]
    if priority(pair) == key:
        return True
    if pair.count >= table.min_count:
        push(table.heap, priority(pair), number)
    return False
