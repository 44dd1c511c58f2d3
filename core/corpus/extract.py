"""What every format's reader returns, and the refusals that they share."""

from collections.abc import Callable
from dataclasses import dataclass

from ..errors import Message, UserError

# Told what share of a file has been read. It may raise Interrupted.
Advance = Callable[[float], None]


class Interrupted(Exception):
    """The reading was stopped. Unlike a UserError, this is no fault of the file."""


@dataclass(frozen=True)
class Extract:
    """The text of one file."""

    text: str
    notices: tuple[Message, ...] = ()
    columns: tuple[str, ...] = ()
    column: str | None = None


def check_size(size: int, name: str, max_bytes: int) -> None:
    if size > max_bytes:
        raise UserError(
            "{name} is too large: {size:,.1f} MB, and the limit is {limit:g} MB. "
            "Text is measured as UTF-8. Use a part of it, or fewer files.",
            name=name,
            size=-(-size // 100_000) / 10,  # rounded up, so that it never reads as the limit
            limit=max_bytes / 1e6,
        )


def check_expansion(size: int, name: str, max_bytes: int) -> None:
    if size > max_bytes:
        raise UserError(
            "{name} is too large: it expands to more than the limit of {limit:g} MB. "
            "Use a part of it, or save it as plain text.",
            name=name,
            limit=max_bytes / 1e6,
        )
