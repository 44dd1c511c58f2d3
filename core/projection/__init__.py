"""Maps of vectors in two or three dimensions, and how far to trust them."""

import numpy as np
from numpy.typing import ArrayLike

from ..errors import UserError
from ..progress import OnProgress, keep_going
from .geometry import BLOCK_ROWS
from .pca import pca
from .result import Projection
from .tsne import FRAMES, MOST_POINTS, tsne

__all__ = ["MOST_POINTS", "Projection", "peak_bytes", "project"]


def project(
    vectors: ArrayLike,
    *,
    method: str = "pca",
    dims: int = 2,
    seed: int = 0,
    perplexity: float = 30.0,
    on_progress: OnProgress = keep_going,
) -> Projection:
    """One point for each row. Distances are Euclidean: pass unit rows to map cosines.

    >>> project([[0, 0, 1], [0, 1, 0], [1, 0, 0]]).points.shape
    (3, 2)
    """
    try:
        rows = np.asarray(vectors, np.float32)
    except ValueError as error:
        raise UserError("A map needs rows of numbers, all of one length.") from error
    if method not in ("pca", "tsne"):
        raise UserError("There is no map called “{method}”. Choose pca or tsne.", method=method)
    if not isinstance(dims, int | np.integer) or dims not in (2, 3):
        raise UserError("A map has 2 or 3 dimensions, not {dims}.", dims=dims)
    if rows.ndim != 2 or len(rows) < 2:
        raise UserError("A map needs at least two vectors. Use more words.")
    if not np.isfinite(rows).all():
        raise UserError("Some vectors hold NaN or infinity, and cannot be mapped. Train again.")
    if (rows == rows[0]).all():
        raise UserError("All these vectors are the same, so there is no map. Choose other words.")
    return pca(rows, dims) if method == "pca" else tsne(rows, dims, seed, perplexity, on_progress)


def peak_bytes(count: int, dim: int, perplexity: float = 30.0) -> int:
    """About the most memory that a map of `count` vectors and its trustworthiness take."""
    return count * (24 * dim + 20 * BLOCK_ROWS + int(3 * perplexity) * 80 + 24 * FRAMES)
