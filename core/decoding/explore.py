"""Walking the tree by hand: what follows any node, and what a chosen path scores."""

from collections.abc import Sequence

import numpy as np

from .model import LanguageModel
from .record import Hypothesis
from .scores import ask, best_first, check_count


def expand(
    model: LanguageModel, prompt_ids: Sequence[int], node: Hypothesis, *, count: int = 3
) -> list[Hypothesis]:
    """The likeliest children of any node, even a pruned one. Nothing follows an ending."""
    check_count("count", count, 1)
    if node.ends_with(model.end_id):
        return []
    row = ask(model, prompt_ids, [node.tokens])[0]
    return [node.then(token, row[token]) for token in best_first(row, count)]


def follow(model: LanguageModel, prompt_ids: Sequence[int], tokens: Sequence[int]) -> Hypothesis:
    """Score a path, as far as it is possible: up to an ending or a token that cannot come next."""
    path = Hypothesis()
    for token in tokens:
        if path.ends_with(model.end_id):
            break
        row = ask(model, prompt_ids, [path.tokens])[0]
        if not 0 <= token < len(row) or row[token] == -np.inf:
            break
        path = path.then(token, row[token])
    return path


def largest_gap(model: LanguageModel, first: Sequence[int], second: Sequence[int]) -> float:
    """How far two prefixes disagree on any next token's probability.

    Where prefixes that end alike always agree, a search can merge them: dynamic programming.
    """
    probs = np.exp(ask(model, [], [first, second]))
    return float(np.abs(probs[0] - probs[1]).max())
