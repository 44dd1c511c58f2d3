"""Groups of vectors that point the same way: k-means on the unit sphere."""

import numpy as np

from ..arrays import Floats, Longs
from .geometry import nearest_rows, unit_rows

ATTEMPTS = 5
MOST_STEPS = 25
COMPANY = 5  # nearest rows


def clusters(vectors: Floats, count: int, seed: int = 0) -> Longs:
    """Each row's group, from the best of a few attempts. Group 0 is the largest."""
    units = unit_rows(vectors - vectors.mean(axis=0))
    rng = np.random.default_rng(seed)
    attempts = [_settle(units, _spread_centres(units, count, rng)) for _ in range(ATTEMPTS)]
    _, groups = max(attempts, key=lambda attempt: attempt[0])
    by_size = np.argsort(-np.bincount(groups), kind="stable")
    return np.asarray(np.argsort(by_size)[groups])


def typical_rows(vectors: Floats, groups: Longs, count: int) -> list[Longs]:
    """For each group, the rows nearest its centre: they serve as its name."""
    units = unit_rows(vectors - vectors.mean(axis=0))
    members = [np.flatnonzero(groups == group) for group in range(groups.max() + 1)]
    return [rows[np.argsort(-units[rows] @ units[rows].sum(axis=0))[:count]] for rows in members]


def best_company(vectors: Floats, count: int) -> Longs:
    """The `count` rows whose nearest rows are closest, in their own order: those in clusters."""
    units = unit_rows(vectors - vectors.mean(axis=0))
    _, distances = nearest_rows(units, min(COMPANY, len(units) - 1))
    return np.sort(np.argsort(distances.mean(axis=1), kind="stable")[:count])


def with_company(vectors: Floats) -> Floats:
    """Each row averaged with its nearest rows, so that no border cuts through a tight cluster."""
    nearest, _ = nearest_rows(vectors, min(COMPANY, len(vectors) // 8 + 1))
    return np.asarray((vectors + vectors[nearest].sum(axis=1)) / (1 + nearest.shape[1]))


def _spread_centres(units: Floats, count: int, rng: np.random.Generator) -> Floats:
    """k-means++: the further a row is from the centres so far, the likelier it is the next."""
    rows, gaps = [], np.full(len(units), 2.0)
    for _ in range(min(count, len(units))):
        rows.append(rng.choice(len(units), p=gaps / gaps.sum()))
        gaps = np.minimum(gaps, np.maximum(1 - units @ units[rows[-1]], 1e-9))
    return units[rows]


def _settle(units: Floats, centres: Floats) -> tuple[float, Longs]:
    """Assign rows to centres and move centres to their rows in turn. Returns the fit too."""
    groups = np.full(len(units), -1)
    for _ in range(MOST_STEPS):
        cosines = units @ centres.T
        before, groups = groups, cosines.argmax(axis=1)
        if (before == groups).all():
            break
        centres = unit_rows(np.eye(len(centres), dtype=np.float32)[groups].T @ units)
    return float(cosines.max(axis=1).sum()), groups
