"""Maps of vectors in two or three dimensions, and how far to trust them."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import UserError
from ..progress import OnProgress, keep_going
from .pca import pca
from .result import Projection
from .tsne import MOST_POINTS, PERPLEXITY, tsne

__all__ = ["MOST_POINTS", "Projection", "project"]


def project(
    vectors: ArrayLike,
    *,
    method: str = "pca",
    dims: int = 2,
    seed: int = 0,
    perplexity: float = PERPLEXITY,
    start: Floats | None = None,
    on_progress: OnProgress = keep_going,
) -> Projection:
    """One point for each row. Distances are Euclidean: pass unit rows to map cosines.

    t-SNE begins from `start`, if given: another map of the same points, to compare with.

    >>> project([[0, 0, 1], [0, 1, 0], [1, 0, 0]])
    <Projection: 3 points in 2D, by PCA>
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
    return (
        pca(rows, dims)
        if method == "pca"
        else tsne(rows, dims, seed, perplexity, on_progress, start)
    )
