"""What a search does with the end token."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .model import LanguageModel
from .scores import Scores

# finish: the text is complete. forbid: the token is never chosen. continue: a new text begins.
Endings = Literal["finish", "forbid", "continue"]


@dataclass(frozen=True)
class _Endless:
    model: LanguageModel
    forbidden: int | None
    end_id: None = None

    def log_probs(self, prefixes: Sequence[Sequence[int]]) -> Scores:
        rows = np.array(self.model.log_probs(prefixes))
        if self.forbidden is not None:
            rows[:, self.forbidden] = -np.inf  # not renormalised, so scores stay the model's own
        return rows


def with_endings(model: LanguageModel, endings: Endings) -> LanguageModel:
    if endings == "finish":
        return model
    return _Endless(model, forbidden=model.end_id if endings == "forbid" else None)
