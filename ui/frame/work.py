"""A visitor's way to the server's queue, cache and memory budget."""

import threading
import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from typing import cast

from core.errors import Message
from ui import host
from ui.jobs.client import LiveView, QueueClient
from ui.jobs.job import Job
from ui.jobs.queue import Queue
from ui.jobs.store import Store

SERVER = Queue(Store(host.MEMORY_BYTES, headroom=host.MEMORY_BYTES // 10))


class Work(ABC):
    """The half of a Workspace that computes results and holds private values."""

    def __init__(self, client: QueueClient | None = None) -> None:
        self._client = client or QueueClient(SERVER)
        self._run = "B"  # "A" if this is the pinned run of another workspace
        self._editions: dict[str, str] = {}
        # A click starts a new run of the page, on a new thread, before the last has ended.
        self._lock = threading.RLock()

    @abstractmethod
    def _key(self, call: object) -> str: ...

    @property
    def is_pinned_run(self) -> bool:
        return self._run == "A"

    # Results

    def run[**Arguments, Result](
        self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Work that is always quick: done here and now, once for all visitors."""
        call = partial(work, *args, **kwargs)
        return cast(Result, self._client.compute(self._key(call), call))

    def job[Result](
        self,
        call: partial[Result],
        *,
        label: Message,
        memory: int = 0,
        seconds: float = 0.0,
        lower: Message | None = None,
        live: LiveView | None = None,
        same_as: object = None,
    ) -> Result:
        """Work that may be long: queued, with progress and Stop, within `memory` bytes.

        The function is given `on_progress` if it takes one. Until it ends this raises Pending, and
        the shell shows `label`, a progress bar and whatever `live` draws of the job.
        If the host refuses its estimated `seconds`, the visitor is told what to `lower`.
        The result is cached under `call`, or under `same_as` if that is given.
        """
        key = self._key(call if same_as is None else same_as)
        result = self._client.result(
            key, call, memory, label, live, run=self._run, seconds=seconds, lower=lower
        )
        return cast(Result, result)

    def finished[Result](self, call: partial[Result], *, same_as: object = None) -> Result | None:
        """What `job` would return at once, if anything. This starts nothing and never waits."""
        key = self._key(call if same_as is None else same_as)
        return cast(Result | None, self._client.finished(key))

    def abandon[Result](self, call: partial[Result]) -> None:
        """Stop waiting for a job whose result has come from elsewhere."""
        self._client.abandon(self._key(call))

    # Private values

    def keep(self, name: str, value: object, *, edition: str | None = None) -> None:
        """Hold something private under the memory budget, or let go of it with None.

        Raises UserError, and changes nothing, if it does not fit.
        A value whose `made_from` is the `digest` of another goes when that one does.
        """
        with self._lock:
            digest = getattr(self.kept(name), "digest", None)
            if value is None:
                self._client.keep(name, None)
                self._editions.pop(name, None)
            elif value is not self.kept(name):
                self._client.keep(name, value)
                self._editions[name] = edition or uuid.uuid4().hex
            if digest is not None and digest not in self._client.visitor.digests:
                for other in self.editions:
                    if getattr(self.kept(other), "made_from", None) == digest:
                        self.keep(other, None)

    def keep_all(self, values: Mapping[str, object]) -> None:
        """As `keep`, for all of them or for none."""
        with self._lock:
            try:
                for name, value in values.items():
                    self.keep(f"new {name}", value)
                for name in values:
                    self.keep(name, None)
                    self.rename(f"new {name}", name)
            finally:
                for name in values:
                    self.keep(f"new {name}", None)

    def keep_with_results(self, value: object) -> None:
        """Hold `value` until the page runs again, or until one of its results is evicted."""
        self._client.visitor.dependants.append(value)

    def kept(self, name: str) -> object:
        return self._client.kept(name)

    def rename(self, old: str, new: str) -> None:
        """Keep a value under another name. It is in the budget already, so this cannot fail."""
        with self._lock:
            if edition := self._editions.pop(old, None):
                self._client.rename(old, new)
                self._editions[new] = edition

    @property
    def editions(self) -> dict[str, str]:
        """For each kept name, an id that changes whenever its value does."""
        return self._editions.copy()

    # Jobs on screen

    def start_run(self) -> None:
        self._client.start_run()

    def hurry(self) -> None:
        """This run has something to show already, so from here on it hardly waits for a job."""
        self._client.hurry()

    def end_run(self) -> bool:
        """Returns whether the page is finished."""
        return self._client.end_run()

    @property
    def shown_stopped(self) -> list[Job]:
        """The stopped jobs whose unfinished results this run of the page has used."""
        return self._client.shown_stopped

    def stop(self, job: Job) -> None:
        self._client.stop(job)

    def start_again(self, job: Job | None = None) -> None:
        """Undo Stop for this job, or for all that the page shows."""
        for each in list(self.shown_stopped) if job is None else [job]:
            self._client.start_again(each)

    def mention(self, job: Job) -> str:
        """A key for a job's widgets that is unique in this run of the page."""
        return self._client.mention(job)

    def place(self, job: Job) -> int:
        """Its number in the queue, or 0 if it is running."""
        return self._client.queue.place(job)

    @property
    def visitors_waiting(self) -> int:
        return self._client.queue.visitors_waiting
