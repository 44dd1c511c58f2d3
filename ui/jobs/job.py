"""One piece of long work, shared by every visitor who asked for it."""

import inspect
import math
import threading
import time
import uuid
from annotationlib import Format
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from core.progress import OnProgress, Progress
from ui.jobs.visitor import Visitor

_SECONDS_TO_JUDGE_SPEED = 3.0


@dataclass(eq=False)
class Job:
    key: str
    call: partial[Any] | None  # dropped at the end, with the corpus that it holds
    memory: int = 0  # estimated bytes at its peak
    seconds: float = 0.0  # estimated time on a worker
    # True while the visitor still asks for these settings, False once they have moved on.
    subscribers: dict[Visitor, bool] = field(default_factory=dict)
    progress: Progress = field(default_factory=lambda: Progress(0.0))
    losses: list[tuple[float, float]] = field(default_factory=list)  # (fraction done, loss)
    error: BaseException | None = None
    stopping: bool = False
    done: threading.Event = field(default_factory=threading.Event)
    # A stopped result is stored under this, where nobody who asks for the finished one finds it.
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    started: bool = False  # from then on it holds its memory, also between its turns
    lacks_memory: bool = False
    its_turn: threading.Event = field(default_factory=threading.Event)
    last_turn: float = 0.0  # when it last got a worker
    last_heard: float = 0.0  # that, or its latest report
    seconds_run: float = 0.0  # on a worker, up to `last_heard`
    _first_report: tuple[float, float] | None = None  # (time, fraction done)

    def __post_init__(self) -> None:
        # An annotation may name a type that is imported only for mypy, so none is evaluated.
        signature = partial(inspect.signature, annotation_format=Format.STRING)
        self._reports = self.call is not None and "on_progress" in signature(self.call).parameters

    def run(self, on_progress: OnProgress) -> object:
        assert self.call is not None
        return self.call(on_progress=on_progress) if self._reports else self.call()

    def record(self, progress: Progress) -> None:
        now = time.monotonic()
        self.seconds_run += now - self.last_heard
        self.progress, self.last_heard = progress, now
        if progress.fraction > 0:
            self._first_report = self._first_report or (now, progress.fraction)
        if progress.loss is not None:
            self.losses.append((progress.fraction, progress.loss))

    def finish(self) -> None:
        self.call = None
        self.progress = Progress(self.progress.fraction)
        self.subscribers = {}
        self.done.set()

    @property
    def can_stop(self) -> bool:
        """A running function can be stopped only through its `on_progress`."""
        return self._reports or not self.started

    @property
    def seconds_left(self) -> float | None:
        """At the speed so far, waits for a turn included. None while it is too early to say."""
        since, start = self._first_report or (self.last_heard, 0.0)
        elapsed, done = self.last_heard - since, self.progress.fraction
        if elapsed < _SECONDS_TO_JUDGE_SPEED or not start < done < 1:
            return None
        return elapsed * (1 - done) / (done - start)

    @property
    def audience(self) -> list[Visitor]:
        """The subscribers whose tabs are open. A reload leaves a closed one behind."""
        return [visitor for visitor in self.subscribers if visitor.is_connected()]

    @property
    def wanted(self) -> bool:
        return any(self.subscribers[visitor] for visitor in self.audience or self.subscribers)

    @property
    def in_use(self) -> set[str]:
        """Results that the subscribers' pages need beside this one."""
        return set().union(*(visitor.in_use for visitor in list(self.subscribers)))

    @property
    def awaited_since(self) -> float:
        return min((visitor.waits_since for visitor in list(self.subscribers)), default=math.inf)

    def keep_pages_waiting(self) -> None:
        """What the subscribers' pages have gathered will be needed again in a moment."""
        for visitor in self.audience:
            visitor.last_heard = time.monotonic()
