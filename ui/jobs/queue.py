"""Who computes when: a fair queue for long work, and no queue for short work.

Each started job has a thread. Between its turns, that thread waits inside `on_progress`.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from core.errors import Message, UserError
from core.progress import Progress
from ui import host
from ui.jobs import process, turns
from ui.jobs.job import Job
from ui.jobs.keys import results_in
from ui.jobs.store import Store
from ui.jobs.visitor import Visitor

_SHARE_LEFT_FOR_SMALL_JOBS = 0.1  # of the budget: paused long jobs would otherwise hold all of it
_SHORT_AT_ONCE = 3
_SECONDS_FOR_A_PLACE = 5.0  # those who have one may be held up by a paused job's lock
_OUTAGE_SECONDS = 30.0  # after this, a closed tab's job gives up its memory if another needs it


class Queue:
    def __init__(
        self, store: Store, workers: int = 2, max_seconds: float = host.MAX_JOB_SECONDS
    ) -> None:
        self.store = store
        self._workers = workers
        self._max_seconds = max_seconds
        self._waiting: list[Job] = []  # new, or paused
        self._running: list[Job] = []
        self._lock = threading.RLock()
        self._short_places = threading.Semaphore(_SHORT_AT_ONCE)
        self._computing: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()

    def compute(self, key: str, call: partial[Any], visitor: Visitor) -> object:
        """Short work, on the caller's thread. Visitors who ask together share one computation."""
        self.store.note(visitor, key)
        with self._lock:
            turn = self._computing.setdefault(key, threading.Semaphore())
        with turn:
            with suppress(KeyError):
                return self.store.get(key)
            with self._among_a_few():
                result = call()
            self.store.put(key, result, visitor.in_use)
        if visitor.gone:
            self.store.drop_unless_asked_for([key])
        return result

    def subscribe(self, new: Job, visitor: Visitor, lower: Message | None = None) -> Job:
        """Join the job with the key of `new`, or else queue `new`."""
        self._refuse_if_too_long(new, lower)
        self.store.note(visitor, new.key)
        with self._lock:
            job = next((j for j in self._jobs() if j.key == new.key and not j.stopping), new)
            if job is new:
                self.store.refuse_unless_it_could_fit(job.memory, visitor.in_use)
                self.store.lend(job.id, results_in(job.call) if job.call else ())
                self._waiting.append(job)
            job.subscribers[visitor] = True
            self.dispatch()
            return job

    def move_on(self, job: Job, visitor: Visitor) -> None:
        """The visitor chose other settings. The job goes on until its worker is needed."""
        with self._lock:
            if visitor in job.subscribers:
                job.subscribers[visitor] = False

    def unsubscribe(self, job: Job, visitor: Visitor) -> None:
        """The last one out stops the job."""
        with self._lock:
            job.subscribers.pop(visitor, None)
            if not job.audience or not job.wanted:
                self._stop(job)
            self.dispatch()

    def hand_over(self, gone: Visitor) -> None:
        """Pass a visitor's jobs to those who inherited their keys, and stop the rest."""
        with self._lock:
            for job in self._jobs():
                if (wanted := job.subscribers.pop(gone, None)) is None:
                    continue
                for heir in self.store.visitors():
                    if not job.subscribers and job.key in heir.asked:
                        job.subscribers[heir] = wanted
                if not job.subscribers:
                    self._stop(job)
            self.dispatch()

    def place(self, job: Job) -> int:
        """1 for the next job to start, 0 for one that has started."""
        with self._lock:
            line = [other for other in turns.in_order(self._waiting) if not other.started]
            return line.index(job) + 1 if job in line else 0

    @property
    def visitors_waiting(self) -> int:
        with self._lock:
            return len({visitor for job in self._jobs() for visitor in job.audience})

    def dispatch(self) -> None:
        """Give each free worker to the best waiting job. One that lacks memory blocks no other."""
        with self._lock:
            for job in self._jobs():
                if not turns.is_long(job):
                    job.keep_pages_waiting()
            for job in turns.in_order(self._waiting):
                if not job.wanted:
                    self._stop(job)
                elif turns.has_room(job, self._running, self._workers) and self._has_memory(job):
                    self._give_turn(job)

    @contextmanager
    def _among_a_few(self) -> Iterator[None]:
        """Short work reserves no memory, so a whole class must not do it at the same moment."""
        has_place = self._short_places.acquire(timeout=_SECONDS_FOR_A_PLACE)
        try:
            yield
        finally:
            if has_place:
                self._short_places.release()

    def _jobs(self) -> list[Job]:
        return self._running + self._waiting

    def _refuse_if_too_long(self, job: Job, lower: Message | None) -> None:
        if job.seconds > self._max_seconds:
            raise UserError(
                "This would take about {minutes:,.1f} minutes, and this server allows {limit:,g} "
                "seconds for one computation. Lower {lower}, or run Token Trail on your own "
                "computer, where there is no limit.",
                minutes=job.seconds / 60,
                limit=self._max_seconds,
                lower=lower or Message("the sizes in the settings"),
            )

    def _has_memory(self, job: Job) -> bool:
        """Reserve it for a new job. With nothing to wait for, a lack of it is an error."""
        if job.started:
            return True
        others = [other for other in self._jobs() if other.started]
        ahead = self.store.gathered(before=turns.page_order(job)) - job.in_use
        in_use, margin = job.in_use | ahead, 0
        if others and turns.is_long(job):
            in_use |= self.store.on_screen()
            margin = int(_SHARE_LEFT_FOR_SMALL_JOBS * self.store.budget)
        job.lacks_memory = not self.store.reserve(job.id, job.memory, in_use, margin)
        if job.lacks_memory and not others and not ahead:
            try:
                self.store.insist(job.id, job.memory, job.in_use)
                job.lacks_memory = False
            except UserError as error:
                job.error = error.with_traceback(None)
                self._drop(job)
        return not job.lacks_memory

    def _drop(self, job: Job) -> None:
        self._waiting.remove(job)
        self.store.release(job.id)
        job.finish()

    def _give_turn(self, job: Job) -> None:
        self._waiting.remove(job)
        self._running.append(job)
        job.last_turn = job.last_heard = time.monotonic()
        for visitor in job.subscribers:
            visitor.last_turn = job.last_turn
        job.its_turn.set()
        if not job.started:
            job.started = True
            threading.Thread(target=self._work, args=[job], daemon=True).start()

    def _stop(self, job: Job) -> None:
        job.stopping = job.can_stop
        if job in self._waiting and job.started:
            self._give_turn(job)  # it has to run in order to end
        elif job in self._waiting:
            self._drop(job)

    def _checkpoint(self, job: Job, progress: Progress) -> bool:
        """A job's `on_progress`. It returns when the job may go on, or must stop."""
        with self._lock:
            job.record(progress)
            if self._is_in_the_way(job):
                job.stopping = True
            if not job.stopping and job in self._running and turns.should_pause(job, self._waiting):
                job.its_turn.clear()
                self._running.remove(job)
                self._waiting.append(job)
                self.dispatch()
        job.its_turn.wait()
        return job.stopping

    def _is_in_the_way(self, job: Job) -> bool:
        if self._waiting and not job.wanted:
            return True
        abandoned = all(visitor.away_for(_OUTAGE_SECONDS) for visitor in job.subscribers)
        return abandoned and any(other.lacks_memory for other in self._waiting)

    def _work(self, job: Job) -> None:
        process.give_way_to_pages()
        try:
            self.store.collect()  # what was evicted to make room for this job
            self._store(job, job.run(partial(self._checkpoint, job)))
        except UserError as error:
            job.error = error.with_traceback(None)  # the frames hold the corpus
        except BaseException as error:
            job.error = error
        self.store.drop_unless_asked_for([job.key, job.id])
        with self._lock:
            self.store.release(job.id)
            self._running.remove(job)
            job.keep_pages_waiting()
            job.finish()
            self.dispatch()

    def _store(self, job: Job, result: object) -> None:
        # A job that cannot be stopped may still return what an earlier one left unfinished.
        key = job.id if job.can_stop and getattr(result, "stopped", False) else job.key
        self.store.put(key, result, job.in_use, reservation=job.id, took_long=turns.is_long(job))
