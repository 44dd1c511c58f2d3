"""One browser tab, as the server's shared parts know it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

# A dropped connection gets this long to come back.
PATIENCE_FOR_JOBS = 10.0
PATIENCE_FOR_UPLOADS = 120.0


@dataclass(eq=False)
class Visitor:
    is_connected: Callable[[], bool] = lambda: True
    kept: dict[str, tuple[object, int]] = field(default_factory=dict)  # private: value and bytes
    in_use: set[str] = field(default_factory=set)  # keys of the results on the open page
    _missed_since: float | None = None

    def away_for(self, seconds: float) -> bool:
        """Whether the tab was found closed that long ago, and has not been seen since."""
        if self.is_connected():
            self._missed_since = None
            return False
        if self._missed_since is None:
            self._missed_since = time.monotonic()
        return time.monotonic() - self._missed_since >= seconds
