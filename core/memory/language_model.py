"""What training and inspecting a transformer cost, in bytes and in seconds on two cores."""

import math

from ..lm.transformer.settings import BATCH, CHECKPOINTS, CHECKS, Recipe, Shape

_OPERATIONS_A_SECOND = 1e11
_CANDIDATES = 1000  # about so many tokens are scored in a step
_SCORED_IN_A_CHECK = 10_000  # tokens
INSIDE_BYTES = 40_000_000  # three readings of the longest sentence, with the logits of each


def training_bytes(tokens: int, vocabulary_size: int, shape: Shape) -> int:
    """The text, the copies of the weights (optimiser, best, checkpoints) and a batch's tensors."""
    weights = (8 + len(CHECKPOINTS) // 2) * _parameters(shape, vocabulary_size)
    positions = BATCH * shape.context
    candidates = min(vocabulary_size, positions + _CANDIDATES)
    step = positions * (4 * candidates + 40 * shape.layers * shape.width)
    return 32 * tokens + 4 * (weights + max(step, 1024 * 2 * vocabulary_size))


def training_seconds(vocabulary_size: int, shape: Shape, recipe: Recipe) -> float:
    """Each weight that a token meets costs six operations in a step, and two in a check."""
    met = _parameters(shape, min(vocabulary_size, _CANDIDATES))
    everything = _parameters(shape, vocabulary_size)
    step = 6 * met * BATCH * shape.context + 400 * everything  # the optimiser visits every weight
    checks = CHECKS * recipe.rounds * _SCORED_IN_A_CHECK * 2 * everything
    return 2 + (recipe.total_steps * step + checks) / _OPERATIONS_A_SECOND


def _parameters(shape: Shape, vocabulary_size: int) -> int:
    return sum(map(math.prod, shape.weight_shapes(vocabulary_size).values()))
