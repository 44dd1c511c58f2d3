"""The kinds of setting, and how each is written in the address."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Protocol

from core.corpus import Corpus
from core.errors import Message


class Inputs(Protocol):
    """What a default may depend on. Results are left out: reading a setting trains nothing."""

    def get[Value](self, setting: Setting[Value]) -> Value: ...

    def chosen[Value](self, setting: Setting[Value]) -> Value | None: ...

    @property
    def corpus(self) -> Corpus: ...


@dataclass(frozen=True, eq=False)
class Setting[Value](ABC):
    key: str  # stands in shared links, so it never changes
    label: Message
    default: Value | Callable[[Inputs], Value]
    _: KW_ONLY
    help: Message | None = None
    per_corpus: bool = False  # forgotten when the corpus changes: a word, a prompt, a step

    @abstractmethod
    def parse(self, text: str) -> Value:
        """What `text` stands for in an address. Raises ValueError if it is not allowed."""

    def write(self, value: Value) -> str:
        return str(value)


@dataclass(frozen=True, eq=False, kw_only=True)
class Number[Amount: (int, float)](Setting[Amount]):
    """Whole if `low` is an int."""

    low: Amount
    high: Amount
    step: Amount | None = None

    def parse(self, text: str) -> Amount:
        value = type(self.low)(text)
        if not self.low <= value <= self.high:
            raise ValueError(text)
        return value


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Setting[str]):
    options: Mapping[str, Message | str]  # by stable code; a plain string is a proper name

    def parse(self, text: str) -> str:
        if text not in self.options:
            raise ValueError(text)
        return text


@dataclass(frozen=True, eq=False, kw_only=True)
class Flag(Setting[bool]):
    def parse(self, text: str) -> bool:
        return bool(["0", "1"].index(text))

    def write(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True, eq=False, kw_only=True)
class Text(Setting[str]):
    longest: int = 500

    def parse(self, text: str) -> str:
        if len(text) > self.longest:
            raise ValueError(text)
        return text


def position(key: str) -> Number[int]:
    """Where a player rests. It opens on the last step or the first, as its page chooses."""
    return Number(key, Message("Step"), -1, low=-1, high=1_000_000, per_corpus=True)
