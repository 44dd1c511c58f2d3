"""What a search does with the end token."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from ..errors import UserError
from .model import Constrained, LanguageModel
from .scores import Scores, ask

# finish: the text is complete. forbid: the token is never chosen. continue: a new text begins.
Endings = Literal["finish", "forbid", "continue"]
FINISHED = 0.2  # the end token's probability; a closing quotation mark may take most of the rest


@dataclass(frozen=True, repr=False)
class Endless(Constrained):
    forbidden: int | None

    @property
    def end_id(self) -> None:
        return None

    def log_probs(self, prefixes: Sequence[Sequence[int]]) -> Scores:
        rows = self.model.log_probs(prefixes)
        if self.forbidden is not None:
            rows = np.array(rows)
            rows[:, self.forbidden] = -np.inf  # not renormalised, so scores stay the model's own
        return rows


def with_endings(model: LanguageModel, endings: Endings) -> LanguageModel:
    """With "continue" or "forbid" no text ends early, so all have the same length."""
    if endings not in get_args(Endings):
        raise UserError("Endings are finish, forbid or continue, not “{value}”.", value=endings)
    if endings == "finish":
        return model
    return Endless(model, forbidden=model.end_id if endings == "forbid" else None)


def is_finished(model: LanguageModel, prompt_ids: Sequence[int]) -> bool:
    """Whether the prompt is a whole sentence, after which the model expects the end token."""
    if model.end_id is None or not len(prompt_ids):
        return False
    return bool(np.exp(ask(model, prompt_ids, [()])[0, model.end_id]) >= FINISHED)


def wants_to_end(
    model: LanguageModel, prompt_ids: Sequence[int], texts: Sequence[Sequence[int]]
) -> bool:
    """Whether the end token is the model's favourite at any step of these texts."""
    prefixes = [text[:length] for text in texts for length in range(len(text))]
    return bool(prefixes) and model.end_id in ask(model, prompt_ids, prefixes).argmax(axis=1)
