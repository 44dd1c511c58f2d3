"""What a lesson is made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.errors import Message
from ui.frame.kinds import Setting


@dataclass(frozen=True)
class Card:
    """Sets the controls and says what to notice. A test holds each card to what it says."""

    code: str  # stands in shared links, so it never changes
    title: Message
    notice: Message
    preset: Mapping[Setting[Any], object]  # over the defaults and the language's default sample
    in_chinese: Mapping[Setting[Any], object] = field(default_factory=dict)  # over `preset`
    any_text: bool = False  # its point holds on the visitor's own text too

    def settings(self, language: str) -> dict[Setting[Any], object]:
        return {**self.preset, **(self.in_chinese if language == "zh" else {})}


@dataclass(frozen=True)
class Lesson:
    idea: Message  # a short paragraph of Markdown
    cards: Sequence[Card]
    formula: str  # LaTeX
    formula_in_words: Message
    # Names such as "core.decoding.beam:beam_search", imported only when they are shown.
    code: Sequence[str]  # the textbook version, which follows the formula
    fast: Sequence[str] = ()  # the version that the app runs, if it differs
    why_fast: Message | None = None  # two sentences on how and why it differs
