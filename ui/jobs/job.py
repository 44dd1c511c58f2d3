"""One piece of long work, shared by every visitor who asked for it."""

import inspect
import threading
import uuid
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from core.progress import OnProgress, Progress
from ui.jobs.visitor import PATIENCE_FOR_JOBS, Visitor


@dataclass(eq=False)
class Job:
    key: str
    call: partial[Any] | None  # dropped at the end, with the corpus that it holds
    memory: int
    # True while the visitor still asks for these settings, False once they have moved on.
    subscribers: dict[Visitor, bool] = field(default_factory=dict)
    progress: Progress = field(default_factory=lambda: Progress(0.0))
    losses: list[tuple[float, float]] = field(default_factory=list)  # (fraction done, loss)
    error: BaseException | None = None
    stopping: bool = False
    done: threading.Event = field(default_factory=threading.Event)
    # A stopped result is stored here, where nobody who asks for the finished one will find it.
    stopped_key: str = field(default_factory=lambda: uuid.uuid4().hex)

    def run(self, on_progress: OnProgress) -> object:
        assert self.call is not None
        if "on_progress" in inspect.signature(self.call).parameters:
            return self.call(on_progress=on_progress)
        return self.call()

    def record(self, progress: Progress) -> None:
        self.progress = progress
        if progress.loss is not None:
            self.losses.append((progress.fraction, progress.loss))

    def finish(self) -> None:
        self.call = None
        self.progress = Progress(self.progress.fraction)
        self.subscribers = {}
        self.done.set()

    @property
    def abandoned(self) -> bool:
        return all(visitor.away_for(PATIENCE_FOR_JOBS) for visitor in self.subscribers)

    @property
    def wanted(self) -> bool:
        return any(self.subscribers.values())

    @property
    def in_use(self) -> set[str]:
        """Results that the subscribers' pages need beside this one."""
        return set().union(*(visitor.in_use for visitor in list(self.subscribers)))
