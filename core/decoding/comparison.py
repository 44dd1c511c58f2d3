"""Beam search against greedy on one prompt: which found the better text, and why."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..errors import Message
from ..progress import OnProgress, keep_going
from .beam import beam_search, greedy
from .model import LanguageModel
from .notation import times
from .record import Fate, Hypothesis, Search


@dataclass(frozen=True)
class Comparison:
    beam: Search
    greedy: Hypothesis
    greedy_is_stuck: bool = False  # no token could follow, so its text is not complete

    @property
    def stopped(self) -> bool:
        return self.beam.stopped

    @property
    def winner(self) -> Hypothesis:
        """A complete text beats one that is stuck, whatever their scores."""
        if self.beam.stuck != self.greedy_is_stuck:
            return self.greedy if self.beam.stuck else self.beam.best
        penalty = self.beam.length_penalty
        return max(self.beam.best, self.greedy, key=lambda path: path.score(penalty))

    @property
    def parting(self) -> int | None:
        """The first step, counting from 1, at which the two texts differ."""
        pairs = zip(self.beam.best.tokens, self.greedy.tokens, strict=False)
        return next((step for step, (ours, its) in enumerate(pairs, 1) if ours != its), None)

    @property
    def ratio(self) -> float:
        """How many times likelier the beam's text is."""
        return math.exp(max(-700, min(self.beam.best.log_prob - self.greedy.log_prob, 700)))

    @property
    def has_length_bias(self) -> bool:
        """Whether the winner is the shorter text, and no penalty has made up for that."""
        longest = max(len(self.beam.best.tokens), len(self.greedy.tokens))
        is_decided = not (self.beam.stuck or self.greedy_is_stuck or self._is_tie)
        return is_decided and self.beam.length_penalty < 1 and len(self.winner.tokens) < longest

    @property
    def verdict(self) -> Message:
        if self.beam.stuck or self.greedy_is_stuck:
            return self._stuck_verdict()
        if (step := self.parting) is None:
            return Message("Greedy and beam search agree here: both find the same text.")
        if self._is_tie:
            return Message("A tie: the two part at step {step} and score the same.", step=step)
        if self.has_length_bias:
            return self._length_verdict()
        penalty = self.beam.length_penalty
        ours, its = f"{self.beam.best_score:.3f}", f"{self.greedy.score(penalty):.3f}"
        if self.winner == self.greedy and not penalty:
            return Message(
                "Greedy wins: the beam pruned its path at step {step}, and its text is "
                "{ratio}× as likely.",
                step=self._pruned_at(),
                ratio=times(1 / self.ratio),
            )
        if self.winner == self.greedy:
            return Message(
                "Greedy wins: the beam pruned its path at step {step} and, with the length "
                "penalty, scores {ours} against {its}.",
                step=self._pruned_at(),
                ours=ours,
                its=its,
            )
        if penalty:
            return Message(
                "Beam search wins: it parts from greedy at step {step} and, with the length "
                "penalty, scores {ours} against {its}.",
                step=step,
                ours=ours,
                its=its,
            )
        return Message(
            "Beam search wins: it parts from greedy at step {step} and finds a text "
            "{ratio}× as likely.",
            step=step,
            ratio=times(self.ratio),
        )

    def __repr__(self) -> str:
        return f"Comparison({str(self.verdict)!r})"

    @property
    def _is_tie(self) -> bool:
        its = self.greedy.score(self.beam.length_penalty)
        return math.isclose(self.beam.best_score, its, abs_tol=1e-9)

    def _stuck_verdict(self) -> Message:
        if not self.beam.stuck:
            return Message(
                "Greedy is stuck after step {step}: no token can follow. Only beam search "
                "completes a text.",
                step=len(self.greedy.tokens),
            )
        if self.greedy_is_stuck:
            return Message("Both are stuck: no token can follow, so neither completes a text.")
        return Message(
            "Beam search is stuck after step {step}: no token can follow. Only greedy "
            "completes a text.",
            step=len(self.beam.best.tokens),
        )

    def _length_verdict(self) -> Message:
        short, long = sorted(len(path.tokens) for path in (self.beam.best, self.greedy))
        return Message(
            "Length bias: the shorter text scores higher, with {short} {short:token|tokens} "
            "against {long}, since every further token lowers a text's probability.",
            short=short,
            long=long,
        )

    def _pruned_at(self) -> int:
        """The first step at which the beam did not keep greedy's prefix."""
        for step, level in enumerate(self.beam.levels, 1):
            survivors = (each.path for each in level.candidates if each.fate is not Fate.PRUNED)
            if all(path.tokens != self.greedy.tokens[:step] for path in survivors):
                return step
        return len(self.beam.levels)


def compare_with_greedy(
    model: LanguageModel,
    prompt_ids: Sequence[int],
    steps: int = 20,
    *,
    width: int = 3,
    length_penalty: float = 0.0,
    no_repeat_ngram: int = 0,
    on_progress: OnProgress = keep_going,
) -> Comparison:
    beam = beam_search(
        model,
        prompt_ids,
        steps,
        width=width,
        length_penalty=length_penalty,
        no_repeat_ngram=no_repeat_ngram,
        stop_early=True,
        on_progress=on_progress,
    )
    return against_greedy(beam, model, prompt_ids)


def against_greedy(beam: Search, model: LanguageModel, prompt_ids: Sequence[int]) -> Comparison:
    """Run greedy as far as `beam` went. The result does not keep the model alive."""
    steps = len(beam.levels) if beam.stopped else beam.steps
    rival = greedy(model, prompt_ids, steps, no_repeat_ngram=beam.no_repeat_ngram)
    return Comparison(replace(beam, source=None), rival.best, rival.stuck)
