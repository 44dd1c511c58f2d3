"""What a search leaves behind: its hypotheses, and every level of its tree."""

import math
from dataclasses import dataclass
from enum import StrEnum

from ..errors import Message


@dataclass(frozen=True)
class Hypothesis:
    """A path from the prompt. It holds generated tokens only, the end token included."""

    tokens: tuple[int, ...] = ()
    step_log_probs: tuple[float, ...] = ()
    log_prob: float = 0.0

    def then(self, token: int, step_log_prob: float) -> Hypothesis:
        step = float(step_log_prob)
        return Hypothesis(
            (*self.tokens, int(token)), (*self.step_log_probs, step), self.log_prob + step
        )

    def first(self, length: int) -> Hypothesis:
        """The same path, cut short."""
        steps = self.step_log_probs[:length]
        return Hypothesis(self.tokens[:length], steps, sum(steps, 0.0))

    def score(self, length_penalty: float) -> float:
        """log_prob / length ** penalty. A positive penalty forgives a long text its length."""
        return self.log_prob / math.pow(max(len(self.tokens), 1), length_penalty)

    def ends_with(self, end_id: int | None) -> bool:
        return self.tokens[-1:] == (end_id,)


class Fate(StrEnum):
    KEPT = "kept"
    PRUNED = "pruned"
    FINISHED = "finished"


@dataclass(frozen=True)
class Candidate:
    path: Hypothesis
    fate: Fate


@dataclass(frozen=True)
class Level:
    """One step of the search: the best candidates in rank order, and a few below the cut."""

    candidates: tuple[Candidate, ...]
    considered: int  # live beams × vocabulary size

    def paths(self, fate: Fate) -> list[Hypothesis]:
        return [candidate.path for candidate in self.candidates if candidate.fate is fate]

    @property
    def cut(self) -> int:
        """How many candidates stand above the cut line."""
        fates = [candidate.fate for candidate in self.candidates]
        return max((rank for rank, fate in enumerate(fates, 1) if fate != Fate.PRUNED), default=0)


@dataclass(frozen=True)
class Search:
    hypotheses: tuple[Hypothesis, ...]  # best first, by score
    levels: tuple[Level, ...]
    width: int
    length_penalty: float
    model_calls: int  # prefixes that the model scored
    reason: Message  # why the search ended
    stopped: bool = False

    @property
    def best(self) -> Hypothesis:
        return self.hypotheses[0]

    @property
    def best_score(self) -> float:
        return self.best.score(self.length_penalty)
