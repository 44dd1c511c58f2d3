"""English and Simplified Chinese. The English template is the key into `zh/*.po`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

from ..errors import Message, UserError, format_template

# Each script run has its own thread, and so its own value.
language: ContextVar[str] = ContextVar("language", default="en")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Translate into this language inside the block."""
    if code not in ("en", "zh"):
        raise UserError("The language must be “en” or “zh”, not “{code}”.", code=code)
    before = language.set(code)
    try:
        yield
    finally:
        language.reset(before)


def language_tag() -> str:
    """For HTML's `lang`, by which a browser picks Chinese rather than Japanese glyphs."""
    return "zh-Hans" if language.get() == "zh" else "en"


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
    return fill(text if isinstance(text, Message) else Message(text, **params), str)


def fill(message: Message, escape: Callable[[str], str]) -> str:
    """Translate, passing each string parameter through `escape`."""

    def shown(value: object) -> object:
        if isinstance(value, Message):
            return fill(value, escape)
        return escape(value) if isinstance(value, str) else value

    params = {key: shown(value) for key, value in message.params.items()}
    return format_template(template(message), **params)
