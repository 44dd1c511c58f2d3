"""Two remedies for a text that repeats itself. Both count the prompt as part of the text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Doubles
from ..errors import UserError
from .model import Constrained, LanguageModel
from .scores import Scores


def repeating_tokens(text: Sequence[int], size: int) -> list[int]:
    """The next tokens that would complete an n-gram of this size which the text already has.

    >>> repeating_tokens([1, 2, 3, 1, 2], size=3)
    [3]
    """
    grams = zip(*(text[start:] for start in range(size)), strict=False)
    ending = tuple(text[len(text) - size + 1 :])
    return sorted({gram[-1] for gram in grams if gram[:-1] == ending and gram[-1] >= 0})


@dataclass(frozen=True, repr=False)
class WithoutRepeats(Constrained):
    size: int

    def log_probs(self, prefixes: Sequence[Sequence[int]]) -> Scores:
        rows = np.array(self.model.log_probs(prefixes))
        for row, prefix in zip(rows, prefixes, strict=True):
            row[repeating_tokens(prefix, self.size)] = -np.inf
        return rows


def without_repeats(model: LanguageModel, size: int) -> LanguageModel:
    """The model under `beam_search`'s ban, for any other search. A size of 0 bans nothing."""
    return WithoutRepeats(model, size) if size else model


def penalise(logits: Doubles, text: Sequence[int], penalty: float) -> Doubles:
    """Lower the logit of each token in the text: multiply it if negative, else divide it.

    >>> penalise(np.array([-1.0, -1.0, 4.0]), [0, 2], 2.0).tolist()
    [-2.0, -1.0, 2.0]
    """
    used = [token for token in set(text) if token >= 0]  # a word that the model lacks is -1
    if max(used, default=0) >= len(logits):
        raise UserError(
            "The text so far holds the id {token}, which has no logit.", token=max(used)
        )
    penalised = logits.copy()
    penalised[used] = np.where(logits[used] < 0, logits[used] * penalty, logits[used] / penalty)
    return penalised
