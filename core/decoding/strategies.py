"""Greedy, beam, top-k and top-p on one prompt, measured alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from ..progress import OnProgress, keep_going
from .beam import beam_search
from .model import LanguageModel
from .parts import part_of
from .record import Hypothesis, Search
from .sampling import Sample, sample
from .statistics import diversity, repetition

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

    def __repr__(self) -> str:
        return f"Runs(repetition={self.repetition:.2f}, diversity={self.diversity:.2f})"


@dataclass(frozen=True)
class Strategies:
    greedy: Runs
    beam: Runs
    top_k: Runs
    top_p: Runs
    stopped: bool = False

    @property
    def all(self) -> tuple[Runs, ...]:
        return self.greedy, self.beam, self.top_k, self.top_p


def compare_strategies(
    model: LanguageModel,
    prompt_ids: Sequence[int],
    steps: int = 20,
    *,
    width: int = 3,
    temperature: float = 1.0,
    top_k: int = 10,
    top_p: float = 0.9,
    min_p: float = 0.0,
    repetition_penalty: float = 1.0,
    no_repeat_ngram: int = 0,
    seed: int = 0,
    on_progress: OnProgress = keep_going,
) -> Strategies:
    """Sample with the seeds `seed`, `seed + 1`, …, and set the texts beside the searches'.

    The ban applies to both searches, and min-p and the penalty to both samplers.
    After a stop, the runs that had not begun are empty.
    """
    searched = partial(beam_search, model, prompt_ids, steps, no_repeat_ngram=no_repeat_ngram)
    drawn = partial(
        sample,
        model,
        prompt_ids,
        steps,
        temperature=temperature,
        min_p=min_p,
        repetition_penalty=repetition_penalty,
    )
    runs: list[partial[Search] | partial[Sample]] = [
        partial(searched, width=1),
        partial(searched, width=width),
    ]
    for run in range(seed, seed + RUNS):
        runs += [partial(drawn, top_k=top_k, seed=run), partial(drawn, top_p=top_p, seed=run)]
    paths = [Hypothesis()] * len(runs)
    for done, write in enumerate(runs):
        result = write(on_progress=part_of(on_progress, done, 1, len(runs)))
        paths[done] = result.best if isinstance(result, Search) else result.path
        if result.stopped:
            break
    return Strategies(
        greedy=Runs((paths[0],) * RUNS),
        beam=Runs((paths[1],) * RUNS),
        top_k=Runs(tuple(paths[2::2])),
        top_p=Runs(tuple(paths[3::2])),
        stopped=result.stopped,
    )
