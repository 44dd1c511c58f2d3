"""Groups of vectors that point the same way."""

import numpy as np

from ..arrays import Floats, Longs
from .geometry import nearest_rows, unit_rows

ATTEMPTS = 5
NEAREST = 5  # rows by which a row's surroundings are judged


def clusters(vectors: Floats, count: int) -> Longs:
    """Each row's group, by k-means on the centred rows at length 1. Group 0 is the largest."""
    from sklearn.cluster import KMeans

    units = _directions(vectors)
    count = min(count, len(np.unique(units.round(4), axis=0)))
    groups = KMeans(count, n_init=ATTEMPTS, random_state=0).fit_predict(units)
    by_size = np.argsort(-np.bincount(groups), kind="stable")
    return np.asarray(np.argsort(by_size)[groups])


def typical_rows(vectors: Floats, groups: Longs, count: int) -> list[Longs]:
    """For each group, the rows nearest its centre: they serve as its name."""
    units = _directions(vectors)
    members = [np.flatnonzero(groups == group) for group in range(groups.max() + 1)]
    return [rows[np.argsort(-units[rows] @ units[rows].sum(axis=0))[:count]] for rows in members]


def most_clustered(vectors: Floats, count: int) -> Longs:
    """The `count` rows whose nearest rows are closest, in their own order."""
    _, distances = nearest_rows(_directions(vectors), min(NEAREST, len(vectors) - 1))
    return np.sort(np.argsort(distances.mean(axis=1), kind="stable")[:count])


def smoothed(vectors: Floats) -> Floats:
    """Each row averaged with its nearest rows, so that k-means keeps a tight cluster whole."""
    nearest, _ = nearest_rows(vectors, min(NEAREST, len(vectors) // 8 + 1))
    return np.asarray((vectors + vectors[nearest].sum(axis=1)) / (1 + nearest.shape[1]))


def _directions(vectors: Floats) -> Floats:
    return unit_rows(vectors - vectors.mean(axis=0))
