"""What a search leaves behind: its hypotheses, and every level of its tree."""

import math
from dataclasses import dataclass, field
from enum import StrEnum

from ..errors import Message
from .model import Source

_SHOWN_CHARACTERS = 80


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

    def describe(self, source: Source | None) -> str:
        """For a repr: the end of the text, and its log-probability."""
        text = source.spell(self.tokens) if source else " ".join(map(str, self.tokens))
        shown = text if len(text) <= _SHOWN_CHARACTERS else f"…{text[-_SHOWN_CHARACTERS:]}"
        return f"{shown!r}, log_prob={self.log_prob:.3f}"

    def __repr__(self) -> str:
        return f"Hypothesis(tokens={self.tokens}, log_prob={self.log_prob:.3f})"


class Fate(StrEnum):
    KEPT = "kept"
    PRUNED = "pruned"
    FINISHED = "finished"
    BANNED = "banned"  # it would have made the cut, but it repeats an n-gram


@dataclass(frozen=True)
class Candidate:
    path: Hypothesis
    fate: Fate


@dataclass(frozen=True)
class Level:
    """One step of the search: the best candidates in rank order, and a few below the cut."""

    candidates: tuple[Candidate, ...]
    considered: int  # live beams × vocabulary size
    banned: tuple[Hypothesis, ...] = ()

    def paths(self, fate: Fate) -> list[Hypothesis]:
        if fate is Fate.BANNED:
            return list(self.banned)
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
    stuck: bool = False  # no token could follow any beam, so `best` is not a complete text
    steps: int = 0  # the depth that was asked for
    no_repeat_ngram: int = 0
    source: Source | None = field(default=None, compare=False)

    @property
    def best(self) -> Hypothesis:
        return self.hypotheses[0]

    @property
    def best_score(self) -> float:
        return self.best.score(self.length_penalty)

    def __repr__(self) -> str:
        return f"Search({self.best.describe(self.source)}, width={self.width})"
