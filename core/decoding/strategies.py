"""Greedy, beam, top-k and top-p on one prompt, measured alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from core.decoding.beam import beam_search, greedy
from core.decoding.model import LanguageModel
from core.decoding.record import Hypothesis
from core.decoding.sampling import sample
from core.decoding.statistics import diversity, repetition
from core.progress import OnProgress, Progress, keep_going

RUNS = 5


@dataclass(frozen=True)
class Runs:
    """One strategy, run several times. A search gives the same text every time."""

    paths: tuple[Hypothesis, ...]

    @property
    def log_prob_per_token(self) -> float:
        return fmean(path.score(1.0) for path in self.paths)

    @property
    def repetition(self) -> float:
        return fmean(repetition(path.tokens) for path in self.paths)

    @property
    def diversity(self) -> float:
        return diversity([path.tokens for path in self.paths])


@dataclass(frozen=True)
class Strategies:
    greedy: Runs
    beam: Runs
    top_k: Runs
    top_p: Runs
    stopped: bool = False


def compare_strategies(
    model: LanguageModel,
    prompt_ids: Sequence[int],
    steps: int = 20,
    *,
    width: int = 3,
    temperature: float = 1.0,
    top_k: int = 10,
    top_p: float = 0.9,
    seed: int = 0,
    on_progress: OnProgress = keep_going,
) -> Strategies:
    """Sample with the seeds `seed`, `seed + 1`, …, and set the texts beside the searches'."""
    drawn = partial(sample, model, prompt_ids, steps, temperature=temperature)
    by_k: list[Hypothesis] = []
    by_p: list[Hypothesis] = []
    for run in range(RUNS):
        by_k.append(drawn(top_k=top_k, seed=seed + run).path)
        by_p.append(drawn(top_p=top_p, seed=seed + run).path)
        if stopped := bool(on_progress(Progress((run + 1) / (RUNS + 2)))):
            break
    searched = 0 if stopped else steps
    return Strategies(
        greedy=Runs((greedy(model, prompt_ids, searched).best,) * RUNS),
        beam=Runs((beam_search(model, prompt_ids, searched, width=width).best,) * RUNS),
        top_k=Runs(tuple(by_k)),
        top_p=Runs(tuple(by_p)),
        stopped=stopped,
    )
