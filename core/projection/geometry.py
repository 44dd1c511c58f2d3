"""Lengths, distances and nearest neighbours of rows."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Longs

BLOCK_ROWS = 256  # distances are worked out this many rows at a time, never as one n × n matrix


def unit_rows(vectors: Floats) -> Floats:
    """Each row at length 1. A row of zeros stays as it is."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-30), np.float32)


def _distance_blocks(vectors: Floats) -> Iterator[tuple[slice, Floats]]:
    """Squared distances from a block of rows to all rows. A row is infinitely far from itself."""
    centred = vectors - vectors.mean(axis=0)
    squares = np.square(centred).sum(axis=1)
    for start in range(0, len(vectors), BLOCK_ROWS):
        rows = slice(start, start + BLOCK_ROWS)
        block = (-2 * centred[rows]) @ centred.T  # |a − b|² = |a|² − 2 a·b + |b|²
        block += squares
        block += squares[rows, None]
        np.fill_diagonal(block[:, start:], np.inf)
        yield rows, block


def nearest_rows(vectors: Floats, count: int) -> tuple[Longs, Floats]:
    """Each row's `count` nearest other rows, nearest first, and their distances."""
    indices = np.empty((len(vectors), count), np.int64)
    squares = np.empty((len(vectors), count), np.float32)
    for rows, block in _distance_blocks(vectors):
        near = np.argpartition(block, count - 1, axis=1)[:, :count]
        order = np.take_along_axis(block, near, axis=1).argsort(axis=1)
        indices[rows] = np.take_along_axis(near, order, axis=1)
        squares[rows] = np.take_along_axis(block, indices[rows], axis=1)
    return indices, np.sqrt(np.maximum(squares, 0))
