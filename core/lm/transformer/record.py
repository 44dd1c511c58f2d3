"""What a training run writes down as it goes."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Check:
    """The model after `step` steps, in bits per character."""

    step: int
    training_bits: float  # on a fixed sample of the training text
    validation_bits: float
    sample: str  # what it writes


def best_check(checks: Sequence[Check]) -> Check:
    return min(checks, key=lambda check: check.validation_bits)
