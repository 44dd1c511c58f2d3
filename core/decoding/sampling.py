"""Seeded sampling, with a record of where each random number fell."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from ..arrays import Doubles, Longs
from ..progress import OnProgress, Progress, keep_going
from .distribution import Distribution, Filters, entropy, next_distribution
from .model import LanguageModel, Source, unconstrained
from .record import Hypothesis
from .scores import Scores, ask, best_first, check_count

HEAD = 10  # the likeliest tokens, which a record names one by one


@dataclass(frozen=True, eq=False)
class Draw:
    """One step. The stages are those of `Distribution.stages`."""

    token: int
    number: float  # uniform in [0, 1)
    span: tuple[float, float]  # the stretch of [0, 1) that belongs to the token
    head: Longs  # the likeliest tokens, then the drawn one if it is not among them
    logits: Doubles  # (head,)
    probs: Doubles  # (stages, head)
    rest: Doubles  # (stages,): all that lies outside the head
    edges: Doubles  # where the likeliest tokens' stretches begin and end
    possible: tuple[int, ...]  # at each stage, how many tokens of the whole vocabulary remain
    entropies: tuple[float, ...]  # at each stage, over the whole vocabulary

    def __repr__(self) -> str:
        return f"Draw(token={self.token}, number={self.number:.3f})"


@dataclass(frozen=True)
class Sample:
    path: Hypothesis  # scored by the model itself, before any filter
    draws: tuple[Draw, ...]
    filters: Filters
    stopped: bool = False
    source: Source | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return f"Sample({self.path.describe(self.source)})"


@dataclass(frozen=True, eq=False)
class Tally:
    """Many draws from one distribution. After the head, one last entry stands for the rest."""

    head: Longs
    counts: Longs
    probs: Doubles
    drawn: dict[int, int] = field(repr=False)  # every token that came up, and how often

    @property
    def expected(self) -> Doubles:
        return self.probs * int(self.counts.sum())

    def __repr__(self) -> str:
        return f"Tally({int(self.counts.sum()):,} draws of {len(self.drawn):,} different tokens)"

    @property
    def deviations(self) -> Doubles:
        """The binomial standard deviation of each count."""
        return np.sqrt(self.expected * np.maximum(1 - self.probs, 0))


def sample(
    model: LanguageModel,
    prompt_ids: Sequence[int],
    steps: int = 20,
    *,
    temperature: float = 1.0,
    top_k: int | None = None,
    top_p: float | None = None,
    min_p: float = 0.0,
    repetition_penalty: float = 1.0,
    seed: int = 0,
    on_progress: OnProgress = keep_going,
) -> Sample:
    """Draw one token a step, until the end token or `steps` tokens."""
    check_count("steps", steps, 0)
    filters = Filters(temperature, top_k, top_p, min_p, repetition_penalty)
    generator = _generator(seed)
    path, stopped = Hypothesis(), False
    draws: list[Draw] = []
    while len(draws) < steps and not path.ends_with(model.end_id) and not stopped:
        row = ask(model, prompt_ids, [path.tokens])[0]
        if row.max() == -np.inf:
            break
        text = [*prompt_ids, *path.tokens]
        logits = _logits(model, text, row)
        distribution = next_distribution(logits, previous=text, **asdict(filters))
        draws.append(draw(distribution, generator.random()))
        path = path.then(draws[-1].token, row[draws[-1].token])
        stopped = bool(on_progress(Progress(len(draws) / steps)))
    return Sample(path, tuple(draws), filters, stopped, Source(model, tuple(prompt_ids)))


def draw(distribution: Distribution, number: float) -> Draw:
    """Lay the tokens along [0, 1), each as long as its probability; see where `number` falls."""
    head = best_first(distribution.logits, HEAD)
    tokens, edges = _lay_out(distribution.probs, head)
    place = int(np.searchsorted(edges, number, side="right")) - 1
    token = int(tokens[place])
    head_edges = edges[: len(head) + 1].copy()
    if token not in head:
        head = np.append(head, token)
    # A filter that is off repeats the stage before it, which need not be measured again.
    distinct = {id(stage): stage for stage in distribution.stages}
    measured = {
        key: (np.delete(stage, head).sum(), int(np.count_nonzero(stage)), entropy(stage))
        for key, stage in distinct.items()
    }
    rest, possible, entropies = zip(*(measured[id(it)] for it in distribution.stages), strict=True)
    return Draw(
        token=token,
        number=number,
        span=(float(edges[place]), float(edges[place + 1])),
        head=head,
        logits=distribution.logits[head],
        probs=np.array([stage[head] for stage in distribution.stages]),
        rest=np.array(rest),
        edges=head_edges,
        possible=possible,
        entropies=entropies,
    )


def tally(distribution: Distribution, *, draws: int = 1000, seed: int = 0) -> Tally:
    """Draw the same next token many times, to set the counts against the theory."""
    check_count("draws", draws, 1)
    probs = distribution.probs
    head = best_first(distribution.logits, HEAD)
    tokens, edges = _lay_out(probs, head)
    places = np.searchsorted(edges, _generator(seed).random(draws), side="right") - 1
    counts = np.bincount(tokens[places], minlength=len(probs))
    return Tally(
        head,
        counts=np.append(counts[head], np.delete(counts, head).sum()),
        probs=np.append(probs[head], np.delete(probs, head).sum()),
        drawn={int(token): int(counts[token]) for token in np.flatnonzero(counts)},
    )


def tally_next(
    model: LanguageModel, prompt_ids: Sequence[int], *, seed: int = 0, **filters: Any
) -> Tally:
    """1,000 draws of the token after the prompt. The filters are those of `sample`."""
    logits = _logits(model, prompt_ids, ask(model, prompt_ids, [()])[0])
    return tally(next_distribution(logits, previous=prompt_ids, **filters), seed=seed)


def _logits(model: LanguageModel, text: Sequence[int], row: Scores) -> Scores:
    """A network's own logits, for the tokens that `row` allows. Other models have only `row`.

    The two differ by a constant. The softmax ignores it, but the repetition penalty does not.
    """
    logits = getattr(unconstrained(model), "logits", None)
    return row if logits is None else np.where(row > -np.inf, logits([text])[0], row)


def _lay_out(probs: Doubles, head: Longs) -> tuple[Longs, Doubles]:
    """Any order draws fairly, so only the head is sorted; the rest follow by id."""
    tokens = np.concatenate([head, np.delete(np.arange(len(probs)), head)])
    edges = np.concatenate([[0.0], probs[tokens].cumsum()])
    return tokens, edges / edges[-1]


def _generator(seed: int) -> np.random.Generator:
    check_count("seed", seed, 0)
    return np.random.default_rng(seed)
