"""What a page needs from a language model, beyond what decoding needs.

A model over BPE tokens also has `spellings`, the bytes that each id writes, for token healing.
"""

from collections.abc import Sequence
from typing import Protocol

from ..decoding.model import LanguageModel


class TextModel(LanguageModel, Protocol):
    @property
    def vocabulary_size(self) -> int:
        """The length of a row of `log_probs`, the end token included."""

    def encode(self, text: str) -> list[int]:
        """The ids of a prompt."""

    def decode(self, ids: Sequence[int]) -> str:
        """The text that the ids spell. The end token spells nothing."""

    def label(self, token: int) -> str:
        """One token as it is shown."""

    def unknown(self, text: str) -> list[str]:
        """The words or characters of a prompt that the model has no token for."""
