"""t-SNE's exact gradient.

    gradient_i ∝ Σ_j p_ij w_ij (y_i − y_j)  −  Σ_j w_ij² (y_i − y_j) / Z
    w_ij = 1 / (1 + |y_i − y_j|²),  Z = Σ w_ij

Neighbours attract, and all pairs repel. Up to a few thousand points, visiting every pair with
SIMD is quicker than walking a Barnes-Hut tree, and approximates nothing.
"""

from typing import Any

import numpy as np

from ..arrays import Doubles, Floats, Ids
from ..compiled import WORKERS, compiled_math, in_parallel

WORTH_TWO_THREADS = 1200  # points; below this, starting threads takes longer than the sums


@compiled_math
def repel(points: Floats, part: int, push: Floats) -> float:
    """Add Σ w² (y_i − y_j) to `push` for this part of the pairs, and return their share of Z.

    Both arrays have shape (3, n), so that the inner loop reads each coordinate in a straight run.
    """
    total = 0.0
    for i in range(part, points.shape[1], WORKERS):
        x, y, z = points[0, i], points[1, i], points[2, i]
        push_x = push_y = push_z = weights = np.float32(0)
        for j in range(i):  # each pair once: it pushes both ways
            dx, dy, dz = x - points[0, j], y - points[1, j], z - points[2, j]
            weight = np.float32(1) / (np.float32(1) + dx * dx + dy * dy + dz * dz)
            weights += weight
            dx, dy, dz = weight * weight * dx, weight * weight * dy, weight * weight * dz
            push_x, push_y, push_z = push_x + dx, push_y + dy, push_z + dz
            push[0, j] -= dx
            push[1, j] -= dy
            push[2, j] -= dz
        push[0, i] += push_x
        push[1, i] += push_y
        push[2, i] += push_z
        total += 2 * float(weights)
    return total


@compiled_math
def attract(
    points: Floats, part: int, starts: Ids, others: Ids, affinities: Doubles, pull: Floats
) -> None:
    """Write Σ p w (y_i − y_j) into `pull` for this part of the points. P comes as CSR arrays."""
    for i in range(part, points.shape[1], WORKERS):
        x, y, z = points[0, i], points[1, i], points[2, i]
        pull_x = pull_y = pull_z = np.float32(0)
        # Unsigned indices spare the check for a negative one, which would stop SIMD.
        for entry in range(np.uint64(starts[i]), np.uint64(starts[i + 1])):
            j = np.uint32(others[entry])
            dx, dy, dz = x - points[0, j], y - points[1, j], z - points[2, j]
            force = np.float32(affinities[entry]) / (np.float32(1) + dx * dx + dy * dy + dz * dz)
            pull_x, pull_y, pull_z = pull_x + force * dx, pull_y + force * dy, pull_z + force * dz
        pull[0, i], pull[1, i], pull[2, i] = pull_x, pull_y, pull_z


@compiled_math
def partial_divergence(points: Floats, starts: Ids, others: Ids, affinities: Doubles) -> float:
    """Σ p log(p / w). The divergence KL(P ‖ Q) is this plus log Z."""
    total = 0.0
    for i in range(points.shape[1]):
        for entry in range(starts[i], starts[i + 1]):
            inverse_weight = 1.0
            for axis in range(3):
                gap = points[axis, i] - points[axis, others[entry]]
                inverse_weight += gap * gap
            total += affinities[entry] * np.log(affinities[entry] * inverse_weight + 1e-300)
    return total


def divergence_and_gradient(
    embedding: Doubles, affinities: Any, *, should_eval_error: bool = False, **_: object
) -> tuple[float, Doubles]:
    """The objective as openTSNE calls it. Like its own, this leaves out the gradient's factor 4."""
    count, dims = embedding.shape
    points = np.zeros((3, count), np.float32)
    points[:dims] = embedding.T
    sparse = affinities.indptr, affinities.indices, affinities.data
    pulls, pushes = np.zeros((2, WORKERS, 3, count), np.float32)

    def work(part: int) -> float:
        attract(points, part, *sparse, pulls[part])
        return repel(points, part, pushes[part])

    parts = range(WORKERS)
    total = sum(in_parallel(work, parts) if count >= WORTH_TWO_THREADS else map(work, parts))
    gradient = (pulls.sum(axis=0) - pushes.sum(axis=0) / total)[:dims].T.astype(np.float64, "C")
    if not should_eval_error:
        return 0.0, gradient
    return partial_divergence(points, *sparse) + affinities.data.sum() * np.log(total), gradient
