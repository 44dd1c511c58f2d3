import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pytest

from core.errors import Message, UserError
from core.progress import Progress
from ui.jobs import store as store_module
from ui.jobs import turns
from ui.jobs.client import Pending, QueueClient, Stopped
from ui.jobs.job import Job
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
    steps: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))

    def run(self, on_progress):
        self.runs += 1
        while not self.gate.wait(0.002):
            if on_progress(Progress(0.5, loss=1.0)):
                return Outcome(True, np.zeros(0))
            self.steps.release()
        return Outcome(False, np.zeros(self.size, np.uint8))

    def advances(self):
        while self.steps.acquire(blocking=False):
            pass
        return self.steps.acquire(timeout=30) and self.steps.acquire(timeout=30)


@pytest.fixture
def queue():
    return Queue(Store(100 * MB), workers=1)


def ask(client, key, work, memory=0, **options):
    return client.result(key, partial(Work.run, work), memory, Message("Working"), None, **options)


def start(client, key, work, memory=0, *, new_run=True, **options):
    if new_run:
        client.start_run()
    with pytest.raises(Pending) as pending:
        ask(client, key, work, memory, **options)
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


def test_a_stopped_result_goes_only_to_the_visitor_who_stopped(queue):
    work, client = Work(), QueueClient(queue, patience=0)
    job = start(client, "a", work)
    client.stop(job)
    assert job.done.wait(30)
    assert ask(client, "a", work).stopped
    assert client.shown_stopped == [job]
    assert client.finished("a").stopped and QueueClient(queue).finished("a") is None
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


def test_a_job_stops_when_its_visitor_has_left(queue):
    client = QueueClient(queue, Visitor(lambda: False), patience=0)
    job = start(client, "a", Work())
    client.leave()
    assert job.done.wait(30)
    assert queue.store.used == 0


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


def tab(queue):
    return QueueClient(queue, patience=0)


def test_start_again_after_stop_runs_to_the_end(queue):
    work, client = Work(), tab(queue)
    first = start(client, "a", work)
    client.stop(first)
    client.start_again(first)
    second = start(client, "a", work)
    client.start_again(first)  # a second click, which arrives late
    finish(second, work)
    assert not ask(client, "a", work).stopped
    assert client.mention(first) != client.mention(second)


def test_stop_after_a_reload_is_not_overruled_by_the_closed_tab(queue):
    work, before, after = Work(), QueueClient(queue, Visitor(lambda: False), 0), tab(queue)
    job = start(before, "a", work)
    assert start(after, "a", work) is job
    after.stop(job)
    assert job.done.wait(30) and ask(after, "a", work).stopped


def test_a_running_function_without_on_progress_offers_no_stop(queue):
    gate = threading.Event()
    jobs = [queue.subscribe(Job(key, partial(lambda: gate.wait(30))), Visitor()) for key in "ab"]
    assert [job.can_stop for job in jobs] == [False, True]  # the second has not started
    gate.set()


def test_overlapping_runs_of_one_visitor_never_fail(queue):
    client, work = QueueClient(queue), Work()
    work.gate.set()

    def run_page(number):
        client.start_run()
        with suppress(Pending):
            for step in range(5):
                assert not ask(client, f"{number // 3}-{step}", work).stopped

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(run_page, range(200)))
    finally:
        sys.setswitchinterval(interval)


def test_an_outdated_run_does_not_take_the_latest_runs_job_away(queue):
    client, old, new = tab(queue), Work(), Work()
    with ThreadPoolExecutor(1) as outdated:
        outdated.submit(client.start_run).result()
        client.start_run()
        job = start(client, "new", new)
        outdated.submit(start, client, "old", old, new_run=False).result()
    assert job.wanted and old.runs == 0
    finish(job, new)


def test_two_calls_of_one_function_on_one_page_do_not_replace_each_other(queue):
    client, work = tab(queue), Work()
    jobs = [start(client, key, work, new_run=False) for key in "ab"]
    assert all(job.wanted for job in jobs)
    finish(jobs[1], work)


def test_garbage_is_never_collected_under_a_lock(queue, monkeypatch):
    held = []
    locks = [queue._lock, queue.store._lock]
    collect = lambda: held.append(any(lock._is_owned() for lock in locks))  # noqa: E731
    monkeypatch.setattr(store_module.gc, "collect", collect)
    monkeypatch.setattr(store_module, "_WORTH_COLLECTING", 20 * MB)
    work, client = Work(size=60 * MB), QueueClient(queue)
    work.gate.set()
    for key, memory in ("a", 0), ("b", 60 * MB), ("c", 0):
        client.start_run()
        ask(client, key, work, memory)
    assert held == [False, False]


def test_a_small_job_runs_while_one_visitors_long_jobs_hold_every_worker():
    queue, long, small = Queue(Store(MB), workers=2), Work(), Work()
    greedy = tab(queue)
    jobs = [start(greedy, key, long, seconds=100, run=key) for key in "abc"]
    small.gate.set()
    assert not ask(QueueClient(queue), "small", small).stopped
    assert not any(job.done.is_set() for job in jobs)
    finish(jobs[2], long)


@pytest.mark.parametrize("estimate", [100, 0])
def test_long_jobs_share_a_worker_in_turns(queue, monkeypatch, estimate):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.01)
    monkeypatch.setattr(turns, "SMALL_SECONDS", 0.01)
    works = [Work() for _ in range(3)]
    jobs = [start(tab(queue), str(n), work, seconds=estimate) for n, work in enumerate(works)]
    assert all(work.advances() for work in works * 2)
    for job, work in zip(jobs, works, strict=True):
        finish(job, work)
    assert [work.runs for work in works] == [1, 1, 1]


def test_turns_go_round_the_visitors_before_anyones_second_job(queue):
    work, greedy, modest = Work(), Visitor(), Visitor()
    blocker = queue.subscribe(Job("a", partial(lambda: work.gate.wait(30)), seconds=100), greedy)
    asked = ("b", greedy), ("c", modest)
    jobs = [queue.subscribe(Job(k, partial(Work.run, work), seconds=100), v) for k, v in asked]
    assert [queue.place(job) for job in (blocker, *jobs)] == [0, 2, 1]
    finish(jobs[0], work)


def test_a_paused_job_can_be_stopped(queue):
    long, small, client = Work(), Work(), tab(queue)
    paused = start(client, "long", long, seconds=100)
    other = start(tab(queue), "small", small)
    assert small.advances()
    client.stop(paused)
    assert paused.done.wait(30) and ask(client, "long", long).stopped
    finish(other, small)


def test_a_small_job_starts_beside_one_that_never_reports(queue, monkeypatch):
    monkeypatch.setattr(turns, "SILENT_SECONDS", 0)
    gate = threading.Event()
    silent = queue.subscribe(Job("a", partial(lambda: gate.wait(30))), Visitor())
    assert QueueClient(queue).result("b", partial(lambda: 3), 0, Message("Working"), None) == 3
    assert not silent.done.is_set()
    gate.set()


def test_a_job_that_waits_for_memory_blocks_no_smaller_one():
    queue, large, small = Queue(Store(100 * MB), workers=2), Work(), Work()
    start(tab(queue), "a", large, 70 * MB)
    blocked = start(tab(queue), "b", large, 70 * MB)
    small.gate.set()
    assert not ask(QueueClient(queue), "c", small, 20 * MB, seconds=1).stopped
    assert blocked.lacks_memory
    finish(blocked, large)


def test_a_job_over_the_time_limit_is_refused_with_what_to_lower():
    work, client = Work(), QueueClient(Queue(Store(MB), max_seconds=300))
    with pytest.raises(UserError, match=r"about 10\.0 minutes.*300 seconds.*Lower the epochs"):
        ask(client, "a", work, seconds=600, lower=Message("the epochs"))
    assert work.runs == 0


def test_the_live_view_stays_while_stop_takes_effect(queue):
    gate, client = threading.Event(), QueueClient(queue, patience=0)
    call = partial(lambda on_progress: gate.wait(30))
    ask_live = partial(client.result, "a", call, 0, Message("Working"), print)
    with pytest.raises(Pending) as running:
        ask_live()
    client.stop(running.value.job)
    with pytest.raises(Pending) as stopping:
        ask_live()
    gate.set()
    assert stopping.value.live is print


def begin_page(queue, key, size):
    """A visitor whose page has one result, and is not finished."""
    client = QueueClient(queue, patience=0)
    client.start_run()
    client.compute(key, partial(np.zeros, size, np.uint8))
    return client


def test_a_later_page_waits_for_memory_until_an_earlier_one_is_finished(queue):
    earlier = begin_page(queue, "earlier", 60 * MB)
    later, work = begin_page(queue, "later", 1), Work()
    with pytest.raises(Pending) as waiting:
        ask(later, "training", work, memory=60 * MB)
    assert waiting.value.job.lacks_memory
    assert len(queue.store.get("earlier")) == 60 * MB
    earlier.end_run()
    work.gate.set()
    queue.dispatch()
    assert waiting.value.job.done.wait(30)
    assert work.runs == 1


def test_an_earlier_page_takes_the_memory_of_the_latest_one(queue):
    earliest = begin_page(queue, "earliest", 1)
    pages = [begin_page(queue, key, 30 * MB) for key in ("second", "third")]
    work = Work()
    with pytest.raises(Pending):
        ask(earliest, "training", work, memory=60 * MB)
    assert work.advances()
    assert [
        page.finished(key) is None for page, key in zip(pages, ("second", "third"), strict=True)
    ] == [False, True]
    work.gate.set()


def test_a_tiny_job_does_not_wait_for_earlier_pages(queue):
    pages, work = [begin_page(queue, "earlier", 99 * MB), begin_page(queue, "later", 1)], Work()
    with pytest.raises(Pending):
        ask(pages[1], "upload", work, memory=3 * MB)
    assert work.advances()
    work.gate.set()


def priority():
    return os.getpriority(os.PRIO_PROCESS, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a priority for each thread")
def test_a_job_has_a_lower_priority_than_the_pages(queue):
    before = priority()
    in_job = QueueClient(queue).result("key", partial(priority), 0, Message("Working"), None)
    assert priority() == before
    assert in_job >= 10
