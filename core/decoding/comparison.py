"""Beam search against greedy on one prompt: who won, by how much, and where they parted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import Message
from ..progress import OnProgress, keep_going
from .beam import beam_search, greedy
from .model import LanguageModel
from .record import Hypothesis, Search


@dataclass(frozen=True)
class Duel:
    beam: Search
    greedy: Hypothesis

    @property
    def stopped(self) -> bool:
        return self.beam.stopped

    @property
    def winner(self) -> Hypothesis:
        return max(
            self.beam.best, self.greedy, key=lambda path: path.score(self.beam.length_penalty)
        )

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
    def verdict(self) -> Message:
        step, penalty = self.parting, self.beam.length_penalty
        ours, its = self.beam.best_score, self.greedy.score(penalty)
        if step is None:
            return Message("Greedy and beam search agree here: both find the same text.")
        if math.isclose(ours, its, abs_tol=1e-9):
            return Message("A tie: the two part at step {step} and score the same.", step=step)
        if ours < its:
            return Message(
                "Greedy wins: the beam pruned its path, and ends on {ours:.3f} against {its:.3f}.",
                ours=ours,
                its=its,
            )
        if penalty:
            return Message(
                "Beam search wins: it parts from greedy at step {step} and, with the length "
                "penalty, scores {ours:.3f} against {its:.3f}.",
                step=step,
                ours=ours,
                its=its,
            )
        return Message(
            "Beam search wins: it parts from greedy at step {step} and finds a text "
            "{ratio}× as likely.",
            step=step,
            ratio=f"{self.ratio:,.0f}" if 100 <= self.ratio < 1e9 else f"{self.ratio:.3g}",
        )


def duel(
    model: LanguageModel,
    prompt_ids: Sequence[int],
    steps: int = 20,
    *,
    width: int = 3,
    length_penalty: float = 0.0,
    on_progress: OnProgress = keep_going,
) -> Duel:
    beam = beam_search(
        model,
        prompt_ids,
        steps,
        width=width,
        length_penalty=length_penalty,
        stop_early=True,
        on_progress=on_progress,
    )
    as_far = len(beam.levels) if beam.stopped else steps
    return Duel(beam, greedy(model, prompt_ids, as_far).best)
