"""Predict, then reveal: which candidates of a recorded level survive the cut?"""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ..errors import Message
from .record import Candidate, Fate, Level, Search

DECOYS = 3


@dataclass(frozen=True)
class Question:
    step: int
    options: tuple[Candidate, ...]  # shuffled
    reason: Message

    @property
    def survivors(self) -> frozenset[int]:
        """The right answer, as places in `options`."""
        fates = enumerate(option.fate for option in self.options)
        return frozenset(place for place, fate in fates if fate is not Fate.PRUNED)

    def is_right(self, guess: Collection[int]) -> bool:
        return frozenset(guess) == self.survivors


def make_question(search: Search, *, seed: int = 0) -> Question | None:
    """Successive seeds take the levels in turn. None if the search never had to choose."""
    steps = [
        step for step, level in enumerate(search.levels, 1) if level.cut < len(level.candidates)
    ]
    if not steps:
        return None
    # The first level has one parent and so no sums to compare: it comes last.
    step = sorted(steps, key=lambda step: step == 1)[seed % len(steps)]
    level = search.levels[step - 1]
    options = level.candidates[: level.cut + DECOYS]
    order = np.random.default_rng(seed).permutation(len(options))
    return Question(step, tuple(options[place] for place in order), _reason(level))


def _reason(level: Level) -> Message:
    last_in, first_out = (each.path.log_prob for each in level.candidates[level.cut - 1 :][:2])
    if math.isclose(last_in, first_out):
        return Message("The cut falls on a tie. It goes to the better prefix, then the lower id.")
    return Message(
        "The product decides, not the last step alone: the last one in has {last:.3g}, "
        "and the first one out {first:.3g}.",
        last=math.exp(last_in),
        first=math.exp(first_out),
    )
