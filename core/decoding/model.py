"""All that decoding knows about a model."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray


class LanguageModel(Protocol):
    """A pure function of prefixes."""

    @property
    def end_id(self) -> int | None:
        """The token that ends a text, if there is one."""

    def log_probs(self, prefixes: Sequence[Sequence[int]]) -> NDArray[np.floating[Any]]:
        """Shape (len(prefixes), vocabulary size). The prefixes may differ in length."""
