"""How long work reports on itself, and how it is asked to stop."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    fraction: float
    loss: float | None = None
    snapshot: object = None


# Called between chunks of work. If it returns True, the work ends early and returns
# a result whose `stopped` is True.
OnProgress = Callable[[Progress], bool | None]


def keep_going(progress: Progress) -> bool:
    """The default `on_progress`."""
    return False
