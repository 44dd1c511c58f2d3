"""From logits to the distribution that is drawn from: temperature, then top-k, then top-p."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Doubles, Longs
from ..errors import UserError
from .scores import best_first, check_count, check_scores


@dataclass(frozen=True, eq=False)
class Distribution:
    """Each stage's probabilities, by token id. Every stage sums to 1."""

    logits: Doubles
    model: Doubles
    tempered: Doubles
    after_top_k: Doubles
    probs: Doubles

    @property
    def stages(self) -> tuple[Doubles, ...]:
        return self.model, self.tempered, self.after_top_k, self.probs


def next_distribution(
    log_probs: ArrayLike,
    *,
    temperature: float = 1.0,
    top_k: int | None = None,
    top_p: float | None = None,
) -> Distribution:
    """Reshape one row of logits or log-probabilities. A `top_k` of 0 also means no limit.

    >>> next_distribution(np.log([0.6, 0.3, 0.1]), top_p=0.9).probs.round(3).tolist()
    [0.667, 0.333, 0.0]
    """
    row = np.asarray(log_probs)
    logits = row.astype(np.float64)
    _check_row(logits)
    check_filters(temperature, top_k, top_p)
    model = softmax(logits, 1.0)
    tempered = model if temperature == 1 else softmax(logits, temperature)
    after_top_k = probs = keep_only(tempered, best_first(logits, top_k)) if top_k else tempered
    if top_p is not None and top_p < 1:
        # 0.6 + 0.3 is 0.8999…, and must count as reaching 0.9.
        rounding = 1e-7 if row.dtype == np.float32 else 1e-12
        probs = keep_only(after_top_k, nucleus(after_top_k, top_p - rounding))
    return Distribution(logits, model, tempered, after_top_k, probs)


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


def check_filters(temperature: float, top_k: int | None, top_p: float | None) -> None:
    if not 0 <= temperature < np.inf:
        raise UserError("The temperature is {value}. Set it to 0 or more.", value=temperature)
    if top_k is not None:
        check_count("top_k", top_k, 0)
    if top_p is not None and not 0 <= top_p <= 1:
        raise UserError("Top-p is {value}. Set it between 0 and 1.", value=top_p)


def _check_row(logits: Doubles) -> None:
    check_scores(logits)
    if logits.ndim != 1:
        raise UserError(
            "The log-probabilities have shape {shape}. Pass one row.", shape=logits.shape
        )
    if logits.max() == -np.inf:
        raise UserError("Every token has probability 0. Give at least one a chance.")
