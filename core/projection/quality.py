"""How far a map can be believed."""

import numpy as np

from ..arrays import Floats
from .geometry import distance_blocks, nearest_rows


def trustworthiness(vectors: Floats, points: Floats, neighbours: int = 10) -> float | None:
    """1 if every point's neighbours on the map are its true ones, about 0.5 for a random map.

    Each false neighbour costs as much as its true rank exceeds `neighbours`. With fewer than
    three points there is nothing to measure.
    """
    count = len(vectors)
    k = min(neighbours, (count - 1) // 2)
    if k < 1:
        return None
    on_map, _ = nearest_rows(points, k)
    cost = 0
    for rows, distances in distance_blocks(vectors):
        for distance in np.take_along_axis(distances, on_map[rows], axis=1).T:
            ranks = 1 + (distances < distance[:, None]).sum(axis=1, dtype=np.int32)
            cost += int(np.maximum(ranks - k, 0).sum())
    return 1 - 2 * cost / (count * k * (2 * count - 3 * k - 1))
