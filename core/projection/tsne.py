"""t-SNE: openTSNE's optimiser around our own neighbours and gradient, recorded as it converges."""

from typing import Any

import numpy as np

from ..arrays import Doubles, Floats
from ..errors import Message, UserError
from ..progress import OnProgress, Progress
from .forces import divergence_and_gradient
from .geometry import nearest_rows
from .pca import pca
from .result import Convergence, Projection

PERPLEXITY = 30
MOST_POINTS = 5000
FEWEST_POINTS = 4
# (iterations, exaggeration). Attraction is exaggerated at first, so that clusters can form.
# The factor is the original paper's: the now usual 12 shrinks word vectors to a single point.
PHASES = ((100, 4), (200, 1))
ITERATIONS = sum(iterations for iterations, _ in PHASES)
FRAME_EVERY = 10
ADDING_ITERATIONS = 150
MOMENTUM = 0.8
FRAMES = ITERATIONS // FRAME_EVERY + 1


def tsne(
    vectors: Floats,
    dims: int,
    seed: int,
    perplexity: float,
    on_progress: OnProgress,
    like: Floats | None = None,
) -> Projection:
    _check(len(vectors), seed, perplexity)
    from openTSNE import TSNEEmbedding
    from openTSNE.tsne import OptimizationInterrupt

    perplexity, notice = _feasible_perplexity(perplexity, len(vectors))
    affinities = _affinities(vectors, perplexity)
    start = _first_map(vectors, dims, seed) if like is None else like.astype(np.float64)
    frames = [start.astype(np.float32)]
    divergences = [divergence_and_gradient(start, affinities.P, should_eval_error=True)[0]]

    def record(_: int, divergence: float, points: Doubles) -> bool:
        frames.append(np.array(points, np.float32))
        divergences.append(divergence)
        stop = on_progress(Progress((len(frames) - 1) / (FRAMES - 1), divergence, frames[-1]))
        return bool(stop) and len(frames) < FRAMES

    embedding = TSNEEmbedding(start, affinities, negative_gradient_method=divergence_and_gradient)
    stopped = False
    try:
        for iterations, exaggeration in PHASES:
            embedding.optimize(
                iterations,
                exaggeration=exaggeration,
                momentum=MOMENTUM,
                callbacks=record,
                callbacks_every_iters=FRAME_EVERY,
                inplace=True,
                propagate_exception=True,
            )
    except OptimizationInterrupt:
        stopped = True
    moments = FRAME_EVERY * np.arange(len(frames))
    convergence = Convergence(moments, np.stack(frames), np.array(divergences))
    return Projection(frames[-1], convergence=convergence, notice=notice, stopped=stopped)


def add_points(vectors: Floats, points: Floats, added: Floats, perplexity: float) -> Floats:
    """The map with `added` rows on it: t-SNE's descent over all rows, moving only the new ones."""
    rows, old = np.vstack([vectors, added]), len(vectors)
    affinities = _affinities(rows, _feasible_perplexity(perplexity, len(rows))[0]).P
    closest = np.argmin(np.square(vectors).sum(axis=1) - 2 * added @ vectors.T, axis=1)
    shake = np.random.default_rng(0).normal(scale=0.1, size=(len(added), points.shape[1]))
    embedding, velocity = np.vstack([points, points[closest] + shake]), np.zeros_like(shake)
    for iteration in range(ADDING_ITERATIONS):
        gradient = divergence_and_gradient(embedding, affinities)[1][old:]
        rate = len(rows) * (1 - iteration / ADDING_ITERATIONS)  # the gradient shrinks as 1 / n
        velocity = MOMENTUM * velocity - rate * gradient
        embedding[old:] += velocity
    return embedding.astype(np.float32)


def _check(count: int, seed: int, perplexity: float) -> None:
    if not FEWEST_POINTS <= count <= MOST_POINTS:
        raise UserError(
            "t-SNE maps {low} to {high:,} words, not {count:,}. Change their number, or use PCA.",
            low=FEWEST_POINTS,
            high=MOST_POINTS,
            count=count,
        )
    if not perplexity >= 1:
        raise UserError("The perplexity is {value}. Choose 1 or more.", value=perplexity)
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise UserError("The seed is {value}. Choose a whole number, 0 or more.", value=seed)


def _feasible_perplexity(asked: float, count: int) -> tuple[float, Message | None]:
    """Perplexity is a number of neighbours, and each point needs three times as many others."""
    most = (count - 1) / 3
    if asked <= most:
        return asked, None
    return most, Message(
        "Perplexity was lowered from {asked:g} to {used:.1f}, as there are only {count} words.",
        asked=asked,
        used=most,
        count=count,
    )


def _affinities(vectors: Floats, perplexity: float) -> Any:
    """P: how likely each point is to pick each other as its neighbour."""
    from openTSNE.affinity import PerplexityBasedNN
    from openTSNE.nearest_neighbors import PrecomputedNeighbors

    scaled = vectors / np.ptp(vectors, axis=0).max()  # P does not depend on the unit of length
    indices, distances = nearest_rows(scaled, min(int(3 * perplexity) + 1, len(vectors) - 1))
    neighbours = PrecomputedNeighbors(indices, distances.astype(np.float64))
    return PerplexityBasedNN(perplexity=perplexity, knn_index=neighbours)


def _first_map(vectors: Floats, dims: int, seed: int) -> Doubles:
    """A tiny PCA map, which keeps the broad layout, shaken by the seed."""
    points = pca(vectors, dims).points.astype(np.float64)
    shake = np.random.default_rng(seed).normal(scale=0.3, size=points.shape)
    return np.asarray(1e-4 * (points / points[:, 0].std() + shake))
