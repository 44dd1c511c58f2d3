"""What every format's reader returns, and the refusals that they share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ..errors import Message, UserError
from .corpus import Source

# The limit is for text. The markup around it may be this many times as large, and photos any size.
MARKUP_TIMES = 10

# Told what share of a file has been read. It may raise Interrupted.
Advance = Callable[[float], None]


class Interrupted(Exception):
    """The reading was stopped. Unlike a UserError, this is no fault of the file."""


class TooLarge(UserError):
    """Unlike other faults of one file in an archive, this refuses the whole archive."""

    def __init__(self, message: Message) -> None:
        super().__init__(message.template, **message.params)


@dataclass(frozen=True)
class Extract:
    """The text of one file."""

    text: str
    notices: tuple[Message, ...] = ()
    source: Source = field(default=Source("", 0))  # its name and length are filled in last


@contextmanager
def refusing(damaged: UserError) -> Iterator[None]:
    """A damaged file can make a parser raise nearly anything. Raise `damaged` in its place."""
    try:
        yield
    except UserError, Interrupted, MemoryError:
        raise
    except Exception as error:
        raise damaged from error


def check_size(size: int, name: str, max_bytes: int) -> None:
    if size > max_bytes:
        raise TooLarge(
            Message(
                "{name} is too large: {size:,.1f} MB, and the limit is {limit:g} MB. "
                "Text is measured as UTF-8. Use a part of it, or fewer files.",
                name=name,
                size=-(-size // 100_000) / 10,  # rounded up, so that it never reads as the limit
                limit=max_bytes / 1e6,
            )
        )


def check_expansion(size: int, name: str, max_bytes: int) -> None:
    """For text whose full size is not known, because unpacking stops at the limit."""
    if size > max_bytes:
        raise TooLarge(
            Message(
                "{name} is too large: it expands to more than the limit of {limit:g} MB. "
                "Use a part of it.",
                name=name,
                limit=max_bytes / 1e6,
            )
        )


def check_markup(size: int, name: str, max_bytes: int) -> None:
    """For text together with its tags, measured before any of it is parsed."""
    check_expansion(size // MARKUP_TIMES, name, max_bytes)


def too_dense(name: str) -> TooLarge:
    return TooLarge(
        Message(
            "{name} is too large: a part of it expands too far to read. Save it as plain text.",
            name=name,
        )
    )


def locked(name: str) -> UserError:
    return UserError("{name} is locked with a password. Save a copy without one.", name=name)


def utf8_size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="replace"))
