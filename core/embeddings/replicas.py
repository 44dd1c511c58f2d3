"""Training on two cores with no shared writes, so that the same seed gives the same vectors.

In each round both workers copy the rows that their examples need, and train their own copies.
Then the changes are added to the shared table. Nothing depends on which worker was quicker.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ids
from ..compiled import compiled, compiled_math
from .simd import SIMD_WIDTH, broadcast, load, store

SETTLING_USES = 50  # this many updates in one round take a row about half-way to its optimum


class Pieces(NamedTuple):
    """Word w's input vector is the mean of the table's rows[starts[w] : starts[w + 1]]."""

    rows: Ids
    starts: Ids


class Replica(NamedTuple):
    copies: Floats  # the copied rows, packed together so that they stay in the cache
    slots: Ids  # by row of the shared table: where its copy is
    uses: Ids  # by row of the shared table: how often this round's examples name it


@compiled
def list_pieces(pieces: Pieces, words: Ids, rows: Ids, starts: Ids) -> None:
    """Write out the input rows of each of these words in turn."""
    count = 0
    for i in range(len(words)):
        for piece in range(pieces.starts[words[i]], pieces.starts[words[i] + 1]):
            rows[count] = pieces.rows[piece]
            count += 1
        starts[i + 1] = count


@compiled
def copy_rows(table: Floats, replica: Replica, rows: Ids) -> None:
    """Copy the named rows of the table, and renumber `rows` in place to name the copies."""
    copies, slots, uses = replica
    for row in range(len(uses)):
        uses[row] = 0
    for i in range(len(rows)):
        uses[rows[i]] += 1
    slot = 0
    for row in range(len(uses)):
        if uses[row]:
            for column in range(0, table.shape[1], SIMD_WIDTH):
                store(copies, slot, column, load(table, row, column))
            slots[row] = slot
            slot += 1
    for i in range(len(rows)):
        rows[i] = slots[rows[i]]


@compiled_math
def merge_changes(table: Floats, mine: Replica, theirs: Replica, worker: int) -> None:
    """Add this round's changes to the table. Worker 0 merges even rows, and worker 1 odd ones.

    The two workers' changes to a rarely used row are small, and are added. A much used row has
    neared its optimum in both copies, so the sum would overshoot: its changes are averaged.
    """
    for row in range(len(table)):
        if mine.uses[row] == 0:
            continue
        slot, other = mine.slots[row], theirs.slots[row]
        if theirs.uses[row] == 0:
            for column in range(0, table.shape[1], SIMD_WIDTH):
                store(table, row, column, load(mine.copies, slot, column))
        elif row % 2 == worker:
            uses = min(mine.uses[row], theirs.uses[row])
            weight = broadcast(np.float32(0.5 + 0.5 * SETTLING_USES / (SETTLING_USES + uses)))
            for column in range(0, table.shape[1], SIMD_WIDTH):
                old = load(table, row, column)
                change = load(mine.copies, slot, column) - old
                change += load(theirs.copies, other, column) - old
                store(table, row, column, old + weight * change)


@compiled_math
def compose(table: Floats, pieces: Pieces, vectors: Floats) -> None:
    """Write the input vectors of the first len(vectors) words."""
    for word in range(len(vectors)):
        first, last = pieces.starts[word], pieces.starts[word + 1]
        share = broadcast(np.float32(1 / (last - first)))
        for column in range(0, table.shape[1], SIMD_WIDTH):
            summed = broadcast(0)
            for piece in range(first, last):
                summed += load(table, pieces.rows[piece], column)
            store(vectors, word, column, summed * share)
