"""Predict, then reveal: which candidates of a recorded level survive the cut?"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ..errors import Message
from .notation import from_log
from .record import Candidate, Fate, Hypothesis, Level, Search

DECOYS = 3
MARGIN = 0.95  # a decoy's product, from the rounded factors, is at most this share of a survivor's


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

    def __repr__(self) -> str:
        return f"Question(step={self.step}, {len(self.survivors)} of {len(self.options)} survive)"


def make_question(search: Search, *, seed: int = 0) -> Question | None:
    """Successive seeds take the levels in turn. None if no level can be decided from the screen."""
    levels = {step: _options(level) for step, level in enumerate(search.levels, 1)}
    steps = [step for step, (_, decoys) in levels.items() if decoys]
    if not steps:
        return None
    # The first level has one parent and so no products to compare: it comes last.
    step = sorted(steps, key=lambda step: step == 1)[seed % len(steps)]
    survivors, decoys = levels[step]
    options = survivors + decoys
    order = np.random.default_rng(seed).permutation(len(options))
    reason = Message(
        "The product decides, not the last step alone: the weakest survivor has {last}, "
        "and the best of the others {first}.",
        last=_arithmetic(min(survivors, key=_product)),
        first=_arithmetic(max(decoys, key=_product)),
    )
    return Question(step, tuple(options[place] for place in order), reason)


def factors(path: Hypothesis) -> tuple[str, str]:
    """The prefix's probability and the last token's, as the screen shows them."""
    return from_log(path.first(len(path.tokens) - 1).log_prob), from_log(path.step_log_probs[-1])


def _options(level: Level) -> tuple[list[Candidate], list[Candidate]]:
    """The survivors, and the pruned candidates that the rounded factors put clearly below them."""
    survivors = [each for each in level.candidates if each.fate is not Fate.PRUNED]
    limit = MARGIN * min(map(_product, survivors), default=0.0)
    decoys = [each for each in level.candidates[level.cut :] if _product(each) < limit]
    return survivors, decoys[:DECOYS]


def _product(candidate: Candidate) -> float:
    before, step = factors(candidate.path)
    return float(before) * float(step)


def _arithmetic(candidate: Candidate) -> str:
    return "{} × {} = {:.3g}".format(*factors(candidate.path), _product(candidate))
