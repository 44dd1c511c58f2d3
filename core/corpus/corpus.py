"""The text that everything else learns from, and where it came from."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ..errors import Message
from .opening import excerpt, opening_sentence

Language = Literal["en", "zh"]

HAN = re.compile(r"[\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
_OTHER_WORD = re.compile(r"[^\W\d_]+")
_HAN_PER_WORD = 1.5


@dataclass(frozen=True)
class Source:
    """How one file was read."""

    name: str
    characters: int
    encoding: str | None = None  # None for a format that carries its own, such as PDF
    columns: tuple[str, ...] = ()  # what a table or a JSON file offers, the wordiest first
    chosen: tuple[str, ...] = ()  # which of them were read
    separator: str | None = None  # of a CSV file; "" if it has one column
    header: bool | None = None  # whether a table's first row names its columns
    sheets: tuple[str, ...] = ()  # what a workbook offers
    sheet: str | None = None
    asked: tuple[str, ...] = ()  # the options that the visitor set; the others were found out

    @property
    def options(self) -> dict[str, object]:
        """The keywords with which `read_corpus` reads the file this way again."""
        return {it: self.chosen if it == "column" else getattr(self, it) for it in self.asked}


@dataclass(frozen=True)
class Corpus:
    text: str = field(repr=False)
    name: str
    sources: tuple[Source, ...] = ()
    notices: tuple[Message, ...] = ()  # whatever was left out or changed in reading
    sample: str | None = None  # the sample's code; None for a visitor's own text

    def __repr__(self) -> str:
        return f"Corpus({self.name!r}, characters={len(self.text):_}, notices={len(self.notices)})"

    @cached_property
    def digest(self) -> str:
        """Stands for the text in cache keys."""
        return hashlib.sha256(self.text.encode()).hexdigest()

    @cached_property
    def opening(self) -> str:
        """The sentence that the pages open on."""
        return opening_sentence(self.text)

    @cached_property
    def language(self) -> Language:
        """Chinese if most words are, judged on windows spread over the whole text."""
        rest, han = HAN.subn(" ", excerpt(self.text, 16_000))
        return "zh" if han / _HAN_PER_WORD > len(_OTHER_WORD.findall(rest)) else "en"
