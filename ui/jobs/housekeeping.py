"""What must happen on time, also on a server that nobody is using."""

import logging
import threading
import time
from collections.abc import Callable

from ui.jobs import process
from ui.jobs.client import QueueClient
from ui.jobs.queue import Queue

# A closed tab gets this long to come back. Streamlit can close its session for only two minutes.
GRACE_SECONDS = 110.0
_TICK_SECONDS = 0.5
_TICKS_BETWEEN_CLEANUPS = 6
_GROWTH_TO_CLEAN_UP = 0.03  # of the budget


class Housekeeper:
    """Lets go of visitors who have left, keeps the queue moving, and measures the process."""

    def __init__(self, queue: Queue) -> None:
        self._queue = queue
        self._tabs: dict[QueueClient, Callable[[], None]] = {}
        self._removals = 0  # the store's count of removed visitors, at the last cleanup
        self._cleaned_size = 0  # of the process, at the last cleanup

    def watch(self, client: QueueClient, close: Callable[[], None]) -> None:
        """`close` is called once the client's tab has gone for good."""
        self._tabs[client] = close

    def start(self) -> None:
        process.limit_malloc(self._queue.store.budget)
        threading.Thread(target=self._run, daemon=True).start()

    def remove_departed(self) -> None:
        for client in list(self._tabs):
            if client.visitor.away_for(GRACE_SECONDS):
                client.leave()
                self._tabs.pop(client)()

    def _run(self) -> None:
        while True:
            try:
                self._round()
            except Exception:  # without this thread, uploads would stay for good
                logging.getLogger(__name__).exception("Housekeeping failed, and goes on.")

    def _round(self) -> None:
        """The cleanup comes last, so that closed sessions and stopped jobs have let go by then."""
        store = self._queue.store
        removals = store.removals
        for _ in range(_TICKS_BETWEEN_CLEANUPS):
            time.sleep(_TICK_SECONDS)
            self.remove_departed()
            store.collect()
            store.measure(process.resident_bytes())
            self._queue.dispatch()
        size = process.resident_bytes()
        grown = size > self._cleaned_size + _GROWTH_TO_CLEAN_UP * store.budget
        if grown or removals != self._removals:
            store.collect(thoroughly=True)
            self._removals = removals
            self._cleaned_size = size if grown else process.resident_bytes()
