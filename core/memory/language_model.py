"""What training and inspecting a transformer cost, in bytes and in seconds on two cores."""

import math
import sys
from collections.abc import Sequence
from dataclasses import replace

from ..lm.transformer.settings import BATCH, CHECKPOINTS, MOST_STEPS_UNCHECKED, Shape

_TORCH_BYTES = 500_000_000  # to import it; the CPU-only build takes less
_OPERATIONS_A_SECOND = 6e10
_SECONDS_A_LAYER = 0.002  # in each step, whatever its size: Python calling torch
_CANDIDATES = 1000  # about so many tokens are scored in a step
_SCORED_IN_A_CHECK = 10_000  # tokens


def torch_bytes() -> int:
    return 0 if "torch" in sys.modules else _TORCH_BYTES


def training_bytes(tokens: int, vocabulary_size: int, shape: Shape) -> int:
    """The text, the copies of the weights (optimiser, best, checkpoints) and a batch's tensors."""
    weights = (8 + len(CHECKPOINTS) // 2) * _parameters(shape, vocabulary_size)
    positions = BATCH * shape.context
    candidates = min(vocabulary_size, positions + _CANDIDATES)
    step = positions * (4 * candidates + 26 * shape.layers * shape.width)
    return 32 * tokens + 4 * (weights + max(step, 1024 * 2 * vocabulary_size))


def training_seconds(vocabulary_size: int, shape: Shape, steps: int) -> float:
    """Each weight that a token meets costs six operations in a step, and two in a check."""
    met = _parameters(replace(shape, tied=True), min(vocabulary_size, _CANDIDATES))
    everything = _parameters(shape, vocabulary_size)
    step = 6 * met * BATCH * shape.context + 200 * everything  # the optimiser visits every weight
    check = 2 * everything * _SCORED_IN_A_CHECK
    operations = steps * (step + check / MOST_STEPS_UNCHECKED)
    return 3 + operations / _OPERATIONS_A_SECOND + steps * shape.layers * _SECONDS_A_LAYER


def baselines_bytes(tokens: int) -> int:
    """The 5-gram over BPE tokens: 110 bytes a token on a Chinese novel, and less on English."""
    return 110 * tokens


def inside_bytes(vocabulary_size: int, checkpoints: int, lengths: Sequence[int]) -> int:
    """Each reading keeps its logits and log-probabilities, and drawing one copies them."""
    rows = 2 * checkpoints * sum(lengths) + 12 * max(lengths)
    return 30_000_000 + 4 * vocabulary_size * rows


def _parameters(shape: Shape, vocabulary_size: int) -> int:
    return sum(map(math.prod, shape.weight_shapes(vocabulary_size).values()))
