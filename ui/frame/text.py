"""English and Simplified Chinese. The English template is the key into `zh/*.po`."""

import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

from core.errors import Message

# Each script run has its own thread, and so its own value.
language: ContextVar[str] = ContextVar("language", default="en")

_PLAIN_WORDS = re.compile(r"(?!.*www\.)[^\W_](?:[^\W_]|[ ,.'’，。、]|(?<=[^\W_])-(?=[^\W_]))*")


@cache
def chinese() -> dict[str, str]:
    translations: dict[str, str] = {}
    for path in sorted(Path(__file__).parent.glob("zh/*.po")):
        with path.open("rb") as file:
            translations |= {str(entry.id): str(entry.string) for entry in read_po(file)}
    return translations


def template(message: Message) -> str:
    """The message's template in the visitor's language, with its `{fields}` still open."""
    if language.get() == "zh":
        return chinese().get(message.template, message.template)
    return message.template


def tr(text: str | Message, /, **params: object) -> str:
    """Translate, for places that show plain text: `tr("{count:,} words", count=1200)`."""
    return _fill(text if isinstance(text, Message) else Message(text, **params), str)


def md(text: str | Message, /, **params: object) -> str:
    """Translate, for places that read Markdown. String parameters appear as typed."""
    return _fill(text if isinstance(text, Message) else Message(text, **params), verbatim)


def verbatim(text: str) -> str:
    """Markdown that shows `text` as it is.

    Backslashes would not do: Streamlit finds links, emoji and arrows after it has removed them.
    Only a code span is left alone, so anything but plain words goes into one.
    """
    if not text or _PLAIN_WORDS.fullmatch(text):
        return text
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    # Streamlit rewrites `:material/` even in code; an invisible word joiner prevents it.
    line = re.sub(r"\r\n?|\n", "↵", text).replace(":material/", ":\u2060material/")
    return f"{fence} {line} {fence}"


def _fill(message: Message, escape: Callable[[str], str]) -> str:
    def shown(value: object) -> object:
        if isinstance(value, Message):
            return _fill(value, escape)
        return escape(value) if isinstance(value, str) else value

    return template(message).format(**{key: shown(value) for key, value in message.params.items()})
