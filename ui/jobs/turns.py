"""Which job gets a worker next. Small jobs go first, and long ones share the workers in turns."""

import time
from collections.abc import Collection

from ui.jobs.job import Job

SMALL_SECONDS = 3.0  # a job is long if it is estimated above this, or once it has run this long
TURN_SECONDS = 1.0
SILENT_SECONDS = 2.0
TINY_BYTES = 10_000_000  # enough for any job on a text of a few pages


def is_long(job: Job) -> bool:
    return max(job.seconds, job.seconds_run) > SMALL_SECONDS


def page_order(job: Job) -> float:
    """Its place when memory is short: earlier pages first, but tiny jobs before them all."""
    return job.awaited_since if job.memory > TINY_BYTES else 0.0


def in_order(waiting: Collection[Job]) -> list[Job]:
    """If memory is short, small jobs go page by page: a finished page can spare its results."""
    by_page = any(job.lacks_memory for job in waiting)
    return sorted(waiting, key=lambda job: _rank(job, by_page))


def _rank(job: Job, by_page: bool) -> tuple[float, ...]:
    """The lowest goes first. Turns go round the visitors, and then round each one's jobs."""
    unwatched = not job.audience
    if not is_long(job):
        return (unwatched, 0, page_order(job) if by_page else 0, job.seconds, job.memory)
    their_last_turn = min((visitor.last_turn for visitor in job.subscribers), default=0.0)
    return (unwatched, 1, their_last_turn, job.last_turn)


def should_pause(job: Job, waiting: Collection[Job]) -> bool:
    """Whether a running job offers its worker to the others."""
    if not waiting or not is_long(job):
        return False
    return job.last_heard - job.last_turn >= TURN_SECONDS or not all(map(is_long, waiting))


def has_room(job: Job, running: Collection[Job], workers: int) -> bool:
    """Whether a worker is free for `job`.

    A running job that has not reported for a while cannot be paused: it may be loading a model, or
    waiting for a lock that a paused job holds. Others then run beside it.
    """
    now = time.monotonic()
    reporting = sum(now - other.last_heard < SILENT_SECONDS for other in running)
    most = workers * (2 if is_long(job) else 3)
    return reporting < workers and (job.started or len(running) < most)
