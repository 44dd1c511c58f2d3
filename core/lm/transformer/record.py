"""What a training run writes down as it goes."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Check:
    """The model after `step` steps. Losses are in nats per token."""

    step: int
    training_loss: float  # on a fixed sample of the training text
    held_out_loss: float
    sample: str


def best_check(checks: Sequence[Check]) -> Check:
    return min(checks, key=lambda check: check.held_out_loss)
