"""One visitor's dealings with the queue: what they wait for, and what they stopped."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from core.errors import Message
from ui.jobs.job import Job
from ui.jobs.queue import Queue
from ui.jobs.visitor import Visitor

LiveView = Callable[[Job], None]


@dataclass
class Pending(Exception):
    """The result is on its way. The shell catches this and shows the job's progress."""

    job: Job
    label: Message
    live: LiveView | None


@dataclass
class Stopped(Exception):
    """The visitor stopped this job, and there is nothing to show of it."""

    job: Job


@dataclass
class QueueClient:
    queue: Queue
    visitor: Visitor = field(default_factory=Visitor)
    patience: float | None = None  # seconds to wait before raising Pending; None waits to the end
    shown_stopped: list[Job] = field(default_factory=list)  # whose results this run has served
    _current: dict[object, Job] = field(default_factory=dict)  # the latest job of each function
    _stopped: dict[str, Job] = field(default_factory=dict)

    def start_run(self) -> None:
        self.visitor.in_use = set()
        self.shown_stopped = []

    def compute(self, key: str, call: partial[Any]) -> object:
        self.visitor.in_use.add(key)
        return self.queue.compute(key, call, self.visitor)

    def result(
        self,
        key: str,
        call: partial[Any],
        memory: int,
        label: Message,
        live: LiveView | None,
        *,
        run: str = "B",
    ) -> object:
        """A newer call of the same function takes this one's place, if it is for the same `run`."""
        slot = (run, call.func)
        self.visitor.in_use.add(key)
        stopped = self._stopped.get(key)
        # Stop may come too late, and the job then ends with a finished result.
        is_ending = stopped and stopped.stopping and not stopped.done.wait(self.patience)
        while True:  # a second round only if the job was dropped, or its result evicted at once
            with suppress(KeyError):
                result = self.queue.store.get(key)
                self._stopped.pop(key, None)
                return result
            if stopped and is_ending:
                raise Pending(stopped, label, None)
            if stopped:
                return self._stopped_result(stopped)
            job = self._follow(slot, key, call, memory)
            if not job.done.wait(self.patience):
                raise Pending(job, label, live)
            del self._current[slot]
            if job.error is not None:
                raise job.error

    def stop(self, job: Job) -> None:
        self._stopped[job.key] = job
        self._current = {slot: other for slot, other in self._current.items() if other is not job}
        self.queue.unsubscribe(job, self.visitor)

    def start_again(self, job: Job) -> None:
        self._stopped.pop(job.key, None)

    def _follow(self, slot: object, key: str, call: partial[Any], memory: int) -> Job:
        job = self._current.get(slot)
        if job is not None and job.key == key:
            return job
        if job is not None:
            self.queue.move_on(job, self.visitor)
            del self._current[slot]
        job = self._current[slot] = self.queue.subscribe(key, call, memory, self.visitor)
        return job

    def _stopped_result(self, job: Job) -> object:
        if not job.stopping:  # it runs on for other visitors
            raise Stopped(job)
        try:
            result = self.queue.store.get(job.stopped_key)
        except KeyError:
            raise Stopped(job) from None
        self.visitor.in_use.add(job.stopped_key)
        if job not in self.shown_stopped:
            self.shown_stopped.append(job)
        return result
