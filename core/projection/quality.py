"""How far a map can be believed."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .geometry import nearest_rows

NEIGHBOURS = 10
MOST_JUDGED = 1200  # scikit-learn's trustworthiness holds several n × n matrices


@dataclass(frozen=True)
class Quality:
    neighbours: int  # how many of each point's are compared
    kept: float  # how many of them, on average, are the same on the map and among the vectors
    trustworthiness: float  # 1 with no false neighbours, about 0.5 for a random map
    judged: int  # the points that trustworthiness was measured on: all, or an even sample


def quality(vectors: Floats, points: Floats) -> Quality | None:
    """With fewer than three points there is nothing to measure."""
    from sklearn.manifold import trustworthiness

    k = min(NEIGHBOURS, (len(vectors) - 1) // 2)
    if k < 1:
        return None
    true, drawn = (nearest_rows(rows, k)[0] for rows in (vectors, points))
    kept = (true[:, :, None] == drawn[:, None]).sum() / len(vectors)
    sample = np.linspace(0, len(vectors) - 1, min(len(vectors), MOST_JUDGED)).round().astype(int)
    score = trustworthiness(vectors[sample], points[sample], n_neighbors=k)
    return Quality(k, float(kept), float(score), len(sample))
