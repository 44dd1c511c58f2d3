"""One tab's dealings with the queue: what it waits for, what it stopped, and what it keeps.

A click starts a new run of the page on a new thread, while the last run may still be going. So each
run has its own record, only the latest may follow or leave a job, and the rest is under one lock.
"""

import threading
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


@dataclass(eq=False)
class _PageRun:
    visitor: Visitor
    shown_stopped: list[Job] = field(default_factory=list)  # whose results this run has served
    mentions: list[str] = field(default_factory=list)  # ids of the jobs that it has shown
    is_unfinished: bool = False
    has_a_picture: bool = False  # to draw as soon as it stops waiting


class _ThisThread(threading.local):
    def __init__(self) -> None:
        self.run: _PageRun | None = None
        self.keys: set[str] = set()  # of the jobs that this run, or this fragment, has asked for


class QueueClient:
    def __init__(
        self, queue: Queue, visitor: Visitor | None = None, patience: float | None = None
    ) -> None:
        self.queue = queue
        self.visitor = visitor or Visitor()
        self.patience = patience  # seconds to wait before raising Pending; None waits to the end
        self._followed: dict[str, tuple[Job, object]] = {}  # by key, each with its slot
        self._stopped: dict[str, Job] = {}
        self._latest = _PageRun(self.visitor)
        self._this_thread = _ThisThread()
        self._lock = threading.RLock()

    # Runs of the page

    def start_run(self) -> None:
        with self._lock:
            self.visitor.begin_page()
            self._this_thread.keys = set()
            self._latest = self._this_thread.run = _PageRun(self.visitor)

    def hurry(self) -> None:
        self._run.has_a_picture = True

    @property
    def _seconds_to_wait(self) -> float | None:
        return self.patience / 6 if self.patience and self._run.has_a_picture else self.patience

    def end_run(self) -> bool:
        with self._lock:
            if is_finished := self._run is self._latest and not self._run.is_unfinished:
                self.visitor.end_page()
            return is_finished

    @property
    def _run(self) -> _PageRun:
        """Callbacks and fragments start no run, and belong to the latest."""
        return self._this_thread.run or self._latest

    @property
    def shown_stopped(self) -> list[Job]:
        return self._run.shown_stopped

    def mention(self, job: Job) -> str:
        """A name for widgets that is unique in this run, though a page may show one job twice."""
        mentions = self._run.mentions
        mentions.append(job.id)
        return f"{job.id}-{mentions.count(job.id)}"

    # Results

    def compute(self, key: str, call: partial[Any]) -> object:
        return self.queue.compute(key, call, self._run.visitor)

    def result(
        self,
        key: str,
        call: partial[Any],
        memory: int,
        label: Message,
        live: LiveView | None,
        *,
        run: str = "B",
        seconds: float = 0.0,
        lower: Message | None = None,
    ) -> object:
        """A newer call of the same function takes this one's place, if it is for the same `run`.

        lower: what a refusal over `seconds` tells the visitor to lower.
        """
        self.queue.store.note(self._run.visitor, key)
        self._this_thread.keys.add(key)
        stopped = self._stopped.get(key)
        # Stop may come too late, and the job then ends with a finished result.
        is_ending = stopped and stopped.stopping and not stopped.done.wait(self.patience)
        while True:  # a second round only if the job was dropped, or its result evicted at once
            with suppress(KeyError):
                result = self.queue.store.get(key)
                self._stopped.pop(key, None)
                self._followed.pop(key, None)
                return result
            if stopped and is_ending:
                raise Pending(stopped, label, live)
            if stopped:
                return self._stopped_result(stopped)
            job = self._follow(Job(key, call, memory, seconds), (run, call.func), label, lower)
            if not job.done.wait(self._seconds_to_wait):
                self._run.is_unfinished = True
                raise Pending(job, label, live)
            stopped = self._stopped.get(key)
            self._take_outcome(job)

    def finished(self, key: str) -> object | None:
        """The result, or the one that this visitor stopped, if it is at hand. Starts nothing."""
        stopped = self._stopped.get(key)
        for name in [key, *([stopped.id] if stopped else [])]:
            with suppress(KeyError):
                return self.queue.store.get(name)
        return None

    def abandon(self, key: str) -> None:
        """The visitor no longer needs this job's result."""
        with self._lock:
            if followed := self._followed.pop(key, None):
                self.queue.unsubscribe(followed[0], self.visitor)

    def stop(self, job: Job) -> None:
        if not job.can_stop:  # it started while the click was on its way
            return
        with self._lock:
            self._stopped[job.key] = job
            self._followed.pop(job.key, None)
            self.queue.store.note(self.visitor, job.id)
            self.queue.unsubscribe(job, self.visitor)

    def start_again(self, job: Job) -> None:
        with self._lock:
            if self._stopped.get(job.key) is job:
                del self._stopped[job.key]
                self.visitor.asked.pop(job.id, None)

    def _follow(self, new: Job, slot: object, label: Message, lower: Message | None) -> Job:
        with self._lock:
            if self._run is not self._latest or new.key in self._stopped:
                # This run is out of date. Streamlit ends it as soon as it draws anything.
                new.finish()
                raise Pending(new, label, None)
            if new.key in self._followed:
                return self._followed[new.key][0]
            for key, (earlier, its_slot) in list(self._followed.items()):
                if its_slot == slot and key not in self._this_thread.keys:
                    self.queue.move_on(earlier, self.visitor)
                    self._followed.pop(key, None)
            job = self.queue.subscribe(new, self.visitor, lower)
            self._followed[job.key] = (job, slot)
            return job

    def _take_outcome(self, job: Job) -> None:
        """Raise the error of a job that has ended, unless being stopped was its cause."""
        with self._lock:
            if self._run is self._latest:
                self._followed.pop(job.key, None)
        if job.error is not None and not job.stopping:
            raise job.error

    def _stopped_result(self, job: Job) -> object:
        if not job.stopping:  # it runs on for other visitors
            raise Stopped(job)
        try:
            result = self.queue.store.get(job.id)
        except KeyError:
            raise Stopped(job) from None
        self.queue.store.note(self._run.visitor, job.id)
        if job not in self.shown_stopped:
            self.shown_stopped.append(job)
        return result

    # What is private

    def keep(self, name: str, value: object) -> None:
        """Hold `value` under the memory budget, or let go with None."""
        self.queue.store.keep(self._run.visitor, name, value)

    def kept(self, name: str) -> object:
        return self._run.visitor.kept.get(name, (None, 0))[0]

    def rename(self, old: str, new: str) -> None:
        """Unlike `keep`, this cannot be refused: the value is in the budget already."""
        kept = self._run.visitor.kept
        if held := kept.pop(old, None):
            kept[new] = held

    def forget(self) -> None:
        """At once drop what the visitor brought, and every job and result that may come from it.

        That includes what their tab had before a reload.
        """
        digests = self.visitor.digests
        for other in self.queue.store.visitors():
            if other is not self.visitor and digests & other.digests and not other.is_connected():
                self.queue.store.remove(other)
                self.queue.hand_over(other)
        self._start_afresh(heirs=[])

    def leave(self) -> None:
        """The tab has gone. Its work passes to whoever has the same uploads, as after a reload."""
        self._start_afresh([it for it in self.queue.store.visitors() if it is not self.visitor])

    def _start_afresh(self, heirs: list[Visitor]) -> None:
        """A run that is still going keeps the old Visitor, for whom nothing is stored any more."""
        with self._lock:
            old, self.visitor = self.visitor, Visitor(self.visitor.is_connected)
            self._followed, self._stopped = {}, {}
            self._latest = self._this_thread.run = _PageRun(self.visitor)
            for key, sources in list(old.asked.items()):
                if sources is None and old.is_connected():
                    self.queue.store.note(self.visitor, key)
            self.queue.store.remove(old, heirs)
            self.queue.hand_over(old)
