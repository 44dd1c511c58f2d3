"""From logits to the distribution that is drawn from. The filters come in transformers' order."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Doubles, Longs
from ..errors import UserError
from .repeats import penalise
from .scores import best_first, check_count, check_scores


@dataclass(frozen=True)
class Filters:
    temperature: float = 1.0
    top_k: int | None = None
    top_p: float | None = None
    min_p: float = 0.0
    repetition_penalty: float = 1.0

    def __post_init__(self) -> None:
        if not 0 <= self.temperature < np.inf:
            raise UserError(
                "The temperature is {value}. Set it to 0 or more.", value=self.temperature
            )
        if self.top_k is not None:
            check_count("top_k", self.top_k, 0)
        if self.top_p is not None and not 0 <= self.top_p <= 1:
            raise UserError("Top-p is {value}. Set it between 0 and 1.", value=self.top_p)
        if not 0 <= self.min_p <= 1:
            raise UserError("Min-p is {value}. Set it between 0 and 1.", value=self.min_p)
        if not 0 < self.repetition_penalty < np.inf:
            raise UserError(
                "The repetition penalty is {value}. Set it above 0; at 1 it is off.",
                value=self.repetition_penalty,
            )


@dataclass(frozen=True, eq=False)
class Distribution:
    """Each stage's probabilities, by token id. Every stage sums to 1."""

    logits: Doubles
    model: Doubles
    penalised: Doubles
    tempered: Doubles
    after_top_k: Doubles
    after_top_p: Doubles
    probs: Doubles  # after min-p: what is drawn from

    @property
    def stages(self) -> tuple[Doubles, ...]:
        """In order. A filter that is off passes on the very same array."""
        return (
            self.model,
            self.penalised,
            self.tempered,
            self.after_top_k,
            self.after_top_p,
            self.probs,
        )

    def __repr__(self) -> str:
        left, bits = np.count_nonzero(self.probs), entropy(self.probs)
        return f"Distribution({left:,} of {len(self.probs):,} tokens left, entropy={bits:.2f} bits)"


def next_distribution(
    log_probs: ArrayLike,
    *,
    temperature: float = 1.0,
    top_k: int | None = None,
    top_p: float | None = None,
    min_p: float = 0.0,
    repetition_penalty: float = 1.0,
    previous: Sequence[int] = (),
) -> Distribution:
    """Reshape one row of logits or log-probabilities. A `top_k` of 0 also means no limit.

    The repetition penalty falls on the tokens in `previous`, the text so far.

    >>> next_distribution(np.log([0.6, 0.3, 0.1]), top_p=0.9).probs.round(3).tolist()
    [0.667, 0.333, 0.0]
    >>> next_distribution(np.log([0.6, 0.3, 0.1]), min_p=0.6).probs.tolist()
    [1.0, 0.0, 0.0]
    """
    Filters(temperature, top_k, top_p, min_p, repetition_penalty)  # checks their ranges
    row = np.asarray(log_probs)
    logits = scores = row.astype(np.float64)
    _check_row(logits)
    # 0.6 + 0.3 is 0.8999…, and must count as reaching 0.9.
    rounding = 1e-7 if row.dtype == np.float32 else 1e-12

    model = penalised = softmax(logits, 1.0)
    if repetition_penalty != 1:
        scores = penalise(logits, previous, repetition_penalty)
        penalised = softmax(scores, 1.0)
    tempered = penalised if temperature == 1 else softmax(scores, temperature)
    after_top_k = after_top_p = tempered
    if top_k:
        after_top_k = after_top_p = keep_only(tempered, best_first(scores, top_k))
    if top_p is not None and top_p < 1:
        after_top_p = keep_only(after_top_k, nucleus(after_top_k, top_p - rounding))
    probs = after_top_p
    if min_p:
        probs = keep_only(probs, np.flatnonzero(probs >= min_p * probs.max() * (1 - rounding)))
    return Distribution(logits, model, penalised, tempered, after_top_k, after_top_p, probs)


def softmax(logits: Doubles, temperature: float) -> Doubles:
    """exp(logit / T), normalised. Temperature 0 puts everything on the likeliest token."""
    if temperature == 0:
        return np.where(np.arange(len(logits)) == logits.argmax(), 1.0, 0.0)
    with np.errstate(over="ignore"):  # a tiny temperature rightly sends the losers to -inf
        weights: Doubles = np.exp((logits - logits.max()) / temperature)
    return weights / float(weights.sum())


def nucleus(probs: Doubles, mass: float) -> Longs:
    """The smallest set of likeliest tokens whose probabilities reach `mass`."""
    count = 64
    while True:  # look at a longer head only when the shorter one falls short
        head = best_first(probs, count)
        needed = int(np.searchsorted(probs[head].cumsum(), mass)) + 1
        if needed <= len(head) or count >= len(probs):
            return head[:needed]
        count *= 8


def keep_only(probs: Doubles, tokens: Longs) -> Doubles:
    """Cut every other token, and renormalise."""
    kept = np.zeros_like(probs)
    kept[tokens] = probs[tokens] / probs[tokens].sum()
    return kept


def entropy(probs: Doubles) -> float:
    """In bits: 0 for a certain token, log2(n) for n equally likely ones."""
    possible = probs[probs > 0]
    return abs(float((possible * np.log2(possible)).sum()))


def _check_row(logits: Doubles) -> None:
    check_scores(logits)
    if logits.ndim != 1:
        raise UserError(
            "The log-probabilities have shape {shape}. Pass one row.", shape=logits.shape
        )
    if logits.max() == -np.inf:
        raise UserError("Every token has probability 0. Give at least one a chance.")
