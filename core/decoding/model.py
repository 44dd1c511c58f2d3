"""What decoding needs from a model, and what a picture of it needs besides."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray


class LanguageModel(Protocol):
    """A pure function of prefixes. A network also has `logits(prefixes)`, which sampling uses."""

    @property
    def end_id(self) -> int | None:
        """The token that ends a text, if there is one."""

    def log_probs(self, prefixes: Sequence[Sequence[int]]) -> NDArray[np.floating[Any]]:
        """Shape (len(prefixes), vocabulary size). The prefixes may differ in length."""


@dataclass(frozen=True, repr=False)
class Constrained:
    """Another model with some of its choices changed. A subclass says which, in `log_probs`."""

    model: LanguageModel

    @property
    def end_id(self) -> int | None:
        return self.model.end_id

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.model!r})"


def unconstrained(model: LanguageModel) -> LanguageModel:
    while isinstance(model, Constrained):
        model = model.model
    return model


@dataclass(frozen=True)
class Source:
    """The model and the prompt that a result came from."""

    model: LanguageModel
    prompt_ids: Sequence[int]

    def spell(self, tokens: Sequence[int]) -> str:
        """The prompt and these tokens as text, or as ids if the model knows no text."""
        ids = [*self.prompt_ids, *tokens]
        decode = getattr(unconstrained(self.model), "decode", None)
        return str(decode(ids)) if decode else " ".join(map(str, ids))
