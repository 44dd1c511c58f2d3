import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pytest

from core.errors import Message, UserError
from core.progress import Progress
from ui.jobs import job as job_module
from ui.jobs.client import Pending, QueueClient, Stopped
from ui.jobs.queue import Queue
from ui.jobs.store import Store
from ui.jobs.visitor import Visitor

MB = 1_000_000


@dataclass
class Outcome:
    stopped: bool
    payload: np.ndarray


@dataclass
class Work:
    """Runs until the test opens its gate."""

    gate: threading.Event = field(default_factory=threading.Event)
    size: int = 0
    runs: int = 0

    def run(self, on_progress):
        self.runs += 1
        while not self.gate.wait(0.002):
            if on_progress(Progress(0.5, loss=1.0)):
                return Outcome(True, np.zeros(0))
        return Outcome(False, np.zeros(self.size, np.uint8))


@pytest.fixture
def queue():
    return Queue(Store(100 * MB), workers=1)


def ask(client, key, work, memory=0):
    return client.result(key, partial(Work.run, work), memory, Message("Working"), None)


def start(client, key, work, memory=0):
    with pytest.raises(Pending) as pending:
        ask(client, key, work, memory)
    return pending.value.job


def finish(job, work):
    work.gate.set()
    assert job.done.wait(30)


def test_thirty_visitors_share_one_job(queue):
    work, clients = Work(), [QueueClient(queue, patience=0) for _ in range(30)]
    (job,) = {start(client, "a", work) for client in clients}
    finish(job, work)
    assert len({id(ask(client, "a", work)) for client in clients}) == 1
    assert work.runs == 1


def test_visitors_share_short_work_too(queue):
    runs, together = [], threading.Barrier(8)

    def visit(_):
        together.wait()
        return QueueClient(queue).compute(
            "a", partial(lambda: runs.append(np.sort(np.ones(MB))) or 7)
        )

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(visit, range(8))) == [7] * 8
    assert len(runs) == 1


def test_everyones_first_job_goes_before_anyones_second(queue):
    work, greedy, modest = Work(), Visitor(), Visitor()
    asked = zip("abc", [greedy, greedy, modest], strict=True)
    jobs = [queue.subscribe(key, partial(Work.run, work), 0, visitor) for key, visitor in asked]
    assert [queue.place(job) for job in jobs] == [0, 2, 1]
    finish(jobs[1], work)


def test_a_stopped_result_goes_only_to_the_visitor_who_stopped(queue):
    work, client = Work(), QueueClient(queue, patience=0)
    job = start(client, "a", work)
    client.stop(job)
    assert job.done.wait(30)
    assert ask(client, "a", work).stopped
    assert client.shown_stopped == [job]
    work.gate.set()
    assert not ask(QueueClient(queue), "a", work).stopped


def test_a_job_that_finishes_despite_stop_gives_its_result_and_is_not_held_against_later(queue):
    gate, client = threading.Event(), QueueClient(queue, patience=0)
    call = partial(lambda: gate.wait(30))
    with pytest.raises(Pending) as pending:
        client.result("a", call, 0, Message("Working"), None)
    client.stop(pending.value.job)
    client.patience = None
    threading.Timer(0.2, gate.set).start()
    for _ in range(2):
        assert client.result("a", call, 0, Message("Working"), None)
        queue.store.reserve("evict", 100 * MB)
        queue.store.release("evict")


def test_stop_leaves_the_job_running_for_the_others(queue):
    work, leaver, stayer = Work(), QueueClient(queue, patience=0), QueueClient(queue, patience=0)
    job = start(leaver, "a", work)
    start(stayer, "a", work)
    leaver.stop(job)
    with pytest.raises(Stopped):
        ask(leaver, "a", work)
    finish(job, work)
    assert not ask(stayer, "a", work).stopped


def test_a_job_survives_other_settings_while_no_one_needs_its_worker():
    work, client = Work(), QueueClient(Queue(Store(MB), workers=2), patience=0)
    first, second = start(client, "a", work), start(client, "b", work)
    assert start(client, "a", work) is first
    finish(first, work)
    finish(second, work)
    assert not ask(client, "b", work).stopped
    assert work.runs == 2


def test_a_job_for_earlier_settings_gives_way_to_a_waiting_one(queue):
    old, new, client = Work(), Work(), QueueClient(queue, patience=0)
    first, second = start(client, "a", old), start(client, "b", new)
    finish(second, new)
    assert first.stopping


def test_a_job_stops_when_its_visitor_has_left(queue, monkeypatch):
    monkeypatch.setattr(job_module, "PATIENCE_FOR_JOBS", 0)
    gone = threading.Event()
    job = start(QueueClient(queue, Visitor(lambda: not gone.is_set()), patience=0), "a", Work())
    gone.set()
    assert job.done.wait(30)
    with pytest.raises(KeyError):
        queue.store.get("a")


def test_a_job_waits_for_the_memory_of_a_running_one():
    queue, work = Queue(Store(100 * MB), workers=2), Work()
    start(QueueClient(queue, patience=0), "a", work, 70 * MB)
    second = start(QueueClient(queue, patience=0), "b", work, 70 * MB)
    assert queue.place(second) == 1
    finish(second, work)
    assert second.error is None


def test_work_that_cannot_fit_is_refused_before_it_starts(queue):
    work = Work()
    with pytest.raises(UserError, match="about 101 MB"):
        ask(QueueClient(queue), "a", work, 101 * MB)
    assert work.runs == 0


def test_an_evicted_result_is_computed_again(queue):
    work, client = Work(size=60 * MB), QueueClient(queue)
    work.gate.set()
    for key in "aba":
        client.start_run()
        assert len(ask(client, key, work).payload) == 60 * MB
        assert queue.store.used <= 100 * MB
    assert work.runs == 3


def test_two_results_that_one_page_needs_never_evict_each_other_in_turn(queue):
    work, client = Work(size=60 * MB), QueueClient(queue)
    work.gate.set()
    ask(client, "a", work)
    with pytest.raises(UserError, match="memory"):
        ask(client, "b", work)


def test_an_error_reaches_the_visitor_and_frees_the_worker(queue):
    def fail():
        raise UserError("No.")

    with pytest.raises(UserError, match="No"):
        QueueClient(queue).result("a", partial(fail), 90 * MB, Message("Working"), None)
    assert (
        QueueClient(queue).result("b", partial(lambda: 3), 90 * MB, Message("Working"), None) == 3
    )
