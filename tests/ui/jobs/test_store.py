import tracemalloc
from dataclasses import dataclass

import numpy as np
import pytest

from core.errors import UserError
from ui.jobs.sizes import size_of
from ui.jobs.store import Store
from ui.jobs.visitor import Visitor


def blob(size):
    return np.zeros(size, np.uint8)


def test_the_least_recently_used_result_goes_first():
    store = Store(100)
    store.put("a", blob(40))
    store.put("b", blob(40))
    store.get("a")
    store.put("c", blob(40))
    assert len(store.get("a")) == 40
    with pytest.raises(KeyError):
        store.get("b")


def test_an_upload_is_never_evicted_and_a_refused_one_leaves_it_in_place():
    store, visitor = Store(100), Visitor()
    store.keep(visitor, "upload", blob(70))
    with pytest.raises(UserError):
        store.put("a", blob(40))
    with pytest.raises(UserError):
        store.keep(visitor, "upload", blob(101))
    assert len(visitor.kept["upload"][0]) == 70


def test_the_rest_of_the_process_counts_against_the_budget():
    store = Store(100)
    store.put("a", blob(30))
    store.put("b", blob(30))
    store.measure(process_bytes=120)
    assert (store.overhead, store.used) == (60, 30)
    assert not store.reserve("job", 50)


def test_what_another_visitor_is_looking_at_is_evicted_last():
    store, visitor = Store(100), Visitor()
    store.note(visitor, "a")
    for key in "abc":
        store.put(key, blob(40))
    assert len(store.get("a")) == 40


def test_of_the_results_on_a_sample_only_the_latest_few_outlast_their_visitor():
    store, visitor = Store(1000), Visitor()
    for key in "abc":
        store.note(visitor, key)
        store.put(key, blob(40))
    store.remove(visitor)
    assert store.used == len(store.get("c"))


def test_sizes_agree_with_what_python_allocated():
    @dataclass
    class Result:
        words: tuple
        index: dict
        vectors: np.ndarray

    tracemalloc.start()
    words = tuple(f"词{number}" for number in range(20_000))
    result = Result(words, {f"{w}!": 1.5 * len(w) for w in words}, np.ones((20_000, 16)))
    allocated, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert size_of(result) == pytest.approx(allocated, rel=0.15)


def test_other_visitors_running_jobs_do_not_turn_an_upload_or_a_result_away():
    store, visitor = Store(1000), Visitor()
    store.reserve("training", 1000)
    store.keep(visitor, "text", b"x" * 100)
    store.put("words", b"y" * 100)
    assert store.get("words") and visitor.kept["text"]
    with pytest.raises(UserError, match="MB of memory"):
        store.keep(visitor, "more", b"x" * 1000)


def test_a_busy_moment_is_not_taken_for_libraries():
    store = Store(1000)
    store.measure(process_bytes=400)
    store.measure(process_bytes=1000)
    store.refuse_unless_it_could_fit(600)
    with pytest.raises(UserError):
        store.refuse_unless_it_could_fit(601)


def test_the_headroom_stays_free_unless_one_page_needs_it():
    store = Store(100, headroom=20)
    for key in "abc":
        store.put(key, blob(30))
    assert store.used == 60
    store.put("d", blob(35), in_use=["b", "c"])
    assert store.used == 95


def test_a_result_that_a_queued_job_holds_is_not_evicted():
    store = Store(100)
    store.put("input", blob(60))
    store.lend("queued", ["input"])
    assert not store.reserve("other", 60)
    store.release("queued")
    assert store.reserve("other", 60)


def test_a_result_that_took_long_outlasts_a_later_quick_one():
    store = Store(100)
    store.put("vectors", blob(40), took_long=True)
    store.put("counts", blob(40))
    store.put("more", blob(40))
    assert len(store.get("vectors")) == 40
