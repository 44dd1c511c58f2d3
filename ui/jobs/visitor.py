"""One browser tab, as the server's shared parts know it."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

# The digests of what a visitor had brought when they asked for a result. None if they had never
# brought anything: only such a result is known to hold nothing private.
Sources = frozenset[str] | None

# An open page comes for a finished result at its next poll, or the one after.
SECONDS_TO_RETURN = 6.0


@dataclass(eq=False)
class Visitor:
    is_connected: Callable[[], bool] = lambda: True
    kept: dict[str, tuple[object, int]] = field(default_factory=dict)  # private: value and bytes
    in_use: set[str] = field(default_factory=set)  # keys of the results on the open page
    dependants: list[object] = field(default_factory=list)  # refer to those, and go when one does
    asked: dict[str, Sources] = field(default_factory=dict)  # keys of all their results and jobs
    has_brought: bool = False
    gone: bool = False  # they left, or had their text forgotten and go on as a new Visitor
    waits_since: float = math.inf  # when their unfinished page began
    gathered: set[str] = field(default_factory=set)  # keys that it has asked for since then
    last_heard: float = 0.0  # from that page, or from a job of theirs
    last_turn: float = 0.0  # when a job of theirs last got a worker
    _missed_since: float | None = None

    @property
    def digests(self) -> frozenset[str]:
        """What identifies their uploads across a reload."""
        values = [value for value, _ in list(self.kept.values())]
        return frozenset(value.digest for value in values if hasattr(value, "digest"))

    def ask(self, key: str) -> None:
        self.in_use.add(key)
        self.gathered.add(key)
        self.last_heard = time.monotonic()
        if self.asked.get(key, frozenset()) is not None:
            self.asked[key] = self.digests if self.has_brought else None

    def begin_page(self) -> None:
        self.in_use, self.dependants = set(), []
        if not self.is_gathering:
            self.waits_since, self.gathered = time.monotonic(), set()

    def end_page(self) -> None:
        self.waits_since = math.inf

    @property
    def is_gathering(self) -> bool:
        """Whether their page is unfinished, and will soon go on."""
        is_recent = time.monotonic() - self.last_heard < SECONDS_TO_RETURN
        return is_recent and self.waits_since < math.inf

    def away_for(self, seconds: float) -> bool:
        """Whether the tab was found closed that long ago, and has not been seen since."""
        if self.is_connected():
            self._missed_since = None
            return False
        now = time.monotonic()
        since = self._missed_since = self._missed_since or now
        return now - since >= seconds
