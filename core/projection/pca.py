"""Linear maps: principal components, the plane of two directions, and one map turned to another."""

import numpy as np

from ..arrays import Doubles, Floats
from .geometry import unit_rows
from .result import Projection


def principal_axes(vectors: Floats, dims: int) -> Doubles:
    """The directions of greatest variance, as columns."""
    from sklearn.decomposition import PCA

    found = min(dims, *vectors.shape)  # vectors of two numbers lie flat on a 3D map
    fitted = PCA(found, svd_solver="covariance_eigh").fit(vectors.astype(np.float64))
    return np.asarray(np.pad(fitted.components_.T, [(0, 0), (0, dims - found)]))


def pca(vectors: Floats, dims: int, added: Floats | None = None) -> Projection:
    """`added` rows are drawn after the others, along axes that they had no part in choosing."""
    axes = principal_axes(vectors, dims)
    rows = vectors if added is None else np.vstack([vectors, added])
    points = (rows - vectors.mean(axis=0)) @ axes
    shares = points.var(axis=0) / rows.var(axis=0, dtype=np.float64).sum()
    return Projection(points.astype(np.float32), explained=tuple(shares.tolist()))


def snapshot_points(snapshots: Floats) -> Floats:
    """Every snapshot, shape (moments, words, dim), along the last one's principal axes.

    The axes stay the same, so whatever moves on screen has moved in the vectors. Each snapshot is
    centred, because early in training all words move in one direction.
    """
    units = unit_rows(snapshots)
    axes = principal_axes(units[-1], 2)
    return np.asarray((units - units.mean(axis=1, keepdims=True)) @ axes, np.float32)


def plane_points(vectors: Floats, across: Floats, upward: Floats) -> Floats:
    """Coordinates in the plane of two directions, the first of them drawn level."""
    basis, triangle = np.linalg.qr(np.stack([across, upward], axis=1))
    return np.asarray(vectors @ basis * np.where(np.diag(triangle) < 0, -1, 1), np.float32)


def aligned(points: Floats, target: Floats) -> Floats:
    """Turn, mirror, move and scale a map so that its first points lie over `target` (Procrustes).

    Its shape is unchanged: every distance is multiplied by the same factor.
    """
    from scipy.linalg import orthogonal_procrustes

    centred, goal = points - points[: len(target)].mean(axis=0), target - target.mean(axis=0)
    rotation, _ = orthogonal_procrustes(centred[: len(target)], goal)
    scale = np.linalg.norm(goal) / np.linalg.norm(centred[: len(target)])
    return np.asarray(scale * centred @ rotation + target.mean(axis=0), np.float32)
