"""One browser tab, as the server's shared parts know it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

# The digests of what a visitor had brought when they asked for a result. None if they had never
# brought anything: only such a result is known to hold nothing private.
Sources = frozenset[str] | None


@dataclass(eq=False)
class Visitor:
    is_connected: Callable[[], bool] = lambda: True
    kept: dict[str, tuple[object, int]] = field(default_factory=dict)  # private: value and bytes
    in_use: set[str] = field(default_factory=set)  # keys of the results on the open page
    asked: dict[str, Sources] = field(default_factory=dict)  # keys of all their results and jobs
    has_brought: bool = False
    gone: bool = False  # they left, or had their text forgotten and go on as a new Visitor
    last_turn: float = 0.0  # when a job of theirs last got a worker
    _missed_since: float | None = None

    @property
    def digests(self) -> frozenset[str]:
        """What identifies their uploads across a reload."""
        values = [value for value, _ in list(self.kept.values())]
        return frozenset(value.digest for value in values if hasattr(value, "digest"))

    def ask(self, key: str) -> None:
        self.in_use.add(key)
        if self.asked.get(key, frozenset()) is not None:
            self.asked[key] = self.digests if self.has_brought else None

    def away_for(self, seconds: float) -> bool:
        """Whether the tab was found closed that long ago, and has not been seen since."""
        if self.is_connected():
            self._missed_since = None
            return False
        now = time.monotonic()
        since = self._missed_since = self._missed_since or now
        return now - since >= seconds
