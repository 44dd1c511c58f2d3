"""Who computes when: a fair queue for long work, and no queue for short work."""

import threading
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from core.errors import UserError
from core.progress import Progress
from ui.jobs.job import Job
from ui.jobs.store import Store
from ui.jobs.visitor import Visitor


class Queue:
    def __init__(self, store: Store, workers: int = 2) -> None:
        self.store = store
        self._workers = workers
        self._waiting: list[Job] = []
        self._running: list[Job] = []
        self._lock = threading.RLock()
        self._computing: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()

    def compute(self, key: str, call: partial[Any], visitor: Visitor) -> object:
        """Short work, on the caller's thread. Visitors who ask together share one computation."""
        with self._lock:
            turn = self._computing.setdefault(key, threading.Semaphore())
        with turn:
            with suppress(KeyError):
                return self.store.get(key)
            result = call()
            self.store.put(key, result, visitor.in_use)
            return result

    def subscribe(self, key: str, call: partial[Any], memory: int, visitor: Visitor) -> Job:
        """Join the job with this key, or start one."""
        with self._lock:
            job = next((j for j in self._jobs() if j.key == key and not j.stopping), None)
            if job is None:
                self.store.refuse_unless_it_could_fit(memory, visitor.in_use)
                job = Job(key, call, memory)
                self._waiting.append(job)
            job.subscribers[visitor] = True
            self._dispatch()
            return job

    def move_on(self, job: Job, visitor: Visitor) -> None:
        """The visitor chose other settings. The job goes on until its worker is needed."""
        with self._lock:
            if visitor in job.subscribers:
                job.subscribers[visitor] = False
            self._dispatch()

    def unsubscribe(self, job: Job, visitor: Visitor) -> None:
        """The last one out stops the job."""
        with self._lock:
            job.subscribers.pop(visitor, None)
            job.stopping = job.stopping or not job.subscribers
            self._dispatch()

    def place(self, job: Job) -> int:
        """1 for the next job to start, 0 for one that has started."""
        with self._lock:
            line = self._line()
            return line.index(job) + 1 if job in line else 0

    def _jobs(self) -> list[Job]:
        return self._running + self._waiting

    def _line(self) -> list[Job]:
        """First come, first served, but everyone's first job goes before anyone's second."""
        served: list[Visitor] = []
        turns = {}
        for job in self._jobs():
            turns[job] = min(map(served.count, job.subscribers), default=0)
            served += job.subscribers
        return sorted(self._waiting, key=turns.__getitem__)

    def _dispatch(self) -> None:
        for job in [job for job in self._waiting if job.abandoned or not job.wanted]:
            self._waiting.remove(job)
            job.finish()
        while self._waiting and len(self._running) < self._workers:
            job = self._line()[0]
            try:
                self.store.reserve(job.stopped_key, job.memory, job.in_use)
            except UserError as error:
                if self._running:
                    return  # their memory will come free
                job.error = error
                job.finish()
            else:
                self._running.append(job)
                threading.Thread(target=self._work, args=[job], daemon=True).start()
            self._waiting.remove(job)

    def _should_stop(self, job: Job, progress: Progress) -> bool:
        job.record(progress)
        with self._lock:
            in_the_way = not job.wanted and bool(self._waiting)
            job.stopping = job.stopping or job.abandoned or in_the_way
            return job.stopping

    def _work(self, job: Job) -> None:
        try:
            result = job.run(partial(self._should_stop, job))
            self.store.release(job.stopped_key)
            key = job.stopped_key if getattr(result, "stopped", False) else job.key
            self.store.put(key, result, job.in_use)
        except UserError as error:
            job.error = error.with_traceback(None)  # the frames hold the corpus
        except BaseException as error:
            job.error = error
        with self._lock:
            self.store.release(job.stopped_key)
            self._running.remove(job)
            job.finish()
            self._dispatch()
