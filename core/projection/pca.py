"""Linear maps: principal components, one still camera for a film, and an analogy's plane."""

import numpy as np

from ..arrays import Doubles, Floats
from .geometry import unit_rows
from .result import Projection


def principal_axes(vectors: Floats, dims: int) -> tuple[Doubles, Doubles]:
    """The directions of greatest variance as columns, and each one's share of the variance."""
    centred = vectors - vectors.mean(axis=0, dtype=np.float64)
    variances, directions = np.linalg.eigh(centred.T @ centred)  # in rising order
    missing = max(dims - len(variances), 0)  # vectors of two numbers lie flat on a 3D map
    axes = np.pad(directions[:, ::-1][:, :dims], [(0, 0), (0, missing)])
    shares = np.pad(np.maximum(variances[::-1][:dims], 0), (0, missing)) / variances.sum()
    # An eigenvector's sign is arbitrary. Fix it, so that the map never flips.
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(dims)])
    return axes, shares


def pca(vectors: Floats, dims: int) -> Projection:
    axes, shares = principal_axes(vectors, dims)
    points = (vectors - vectors.mean(axis=0)) @ axes
    return Projection(points.astype(np.float32), explained=tuple(shares.tolist()))


def film_points(frames: Floats) -> Floats:
    """Every frame, shape (moments, words, dim), seen along the last frame's principal axes.

    The camera holds still, so whatever moves on screen has moved in the vectors. Each frame is
    centred, because early in training all words rush off in one direction.
    """
    units = unit_rows(frames)
    axes, _ = principal_axes(units[-1], 2)
    return np.asarray((units - units.mean(axis=1, keepdims=True)) @ axes, np.float32)


def plane_points(vectors: Floats, across: Floats, upward: Floats) -> Floats:
    """Coordinates in the plane of two directions, the first of them drawn level."""
    basis, triangle = np.linalg.qr(np.stack([across, upward], axis=1))
    return np.asarray(vectors @ basis * np.where(np.diag(triangle) < 0, -1, 1), np.float32)
