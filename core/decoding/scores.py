"""Asking a model for scores, and picking the best of them without sorting them all."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Longs
from ..errors import UserError
from .model import LanguageModel

Scores = NDArray[np.floating[Any]]


def ask(
    model: LanguageModel, prompt_ids: Sequence[int], continuations: Sequence[Sequence[int]]
) -> Scores:
    """One row of next-token log-probabilities for each continuation of the prompt."""
    if isinstance(prompt_ids, str):
        raise UserError("The prompt is text. Encode it, and pass its token ids.")
    prompt = [int(token) for token in prompt_ids]
    rows = np.asarray(model.log_probs([[*prompt, *tokens] for tokens in continuations]))
    if rows.ndim != 2 or len(rows) != len(continuations):
        raise UserError(
            "The model answered {count} prefixes with an array of shape {shape}. "
            "It must return one row for each prefix.",
            count=len(continuations),
            shape=rows.shape,
        )
    check_scores(rows)
    return rows


def check_scores(scores: Scores) -> None:
    if scores.size == 0 or not scores.max() < np.inf:  # NaN fails every comparison
        raise UserError(
            "The log-probabilities are empty, or hold NaN or +inf. "
            "Give each token a number, or -inf if it is impossible."
        )


def check_count(name: str, value: int, least: int) -> None:
    if not isinstance(value, Integral) or value < least:
        raise UserError(
            "{name} is {value}. Set it to a whole number, {least} or more.",
            name=name,
            value=value,
            least=least,
        )


def best_first(scores: Scores, count: int) -> Longs:
    """Where the `count` highest scores are, best first. Ties go to the lowest index.

    A score of -inf is never picked. A partition finds the cut in linear time, so only the
    winners are sorted.

    >>> best_first(np.array([-3.0, -1.0, -np.inf, -1.0]), 4).tolist()
    [1, 3, 0]
    """
    cut = np.partition(scores, -count)[-count] if count < len(scores) else -np.inf
    winners = np.flatnonzero(scores >= cut if cut > -np.inf else scores > cut)
    if len(winners) > count:
        tied = scores[winners] == cut
        winners = np.concatenate([winners[~tied], winners[tied]])[:count]
    return winners[np.argsort(-scores[winners], kind="stable")]
