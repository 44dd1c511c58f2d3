from functools import partial

import numpy as np
import pytest

from core.corpus import Corpus
from core.spreadsheet import as_text, to_csv
from ui.jobs.keys import key_of, remember_origin


def test_one_changed_number_in_a_large_array_changes_the_key():
    first, second = np.zeros(2_000_000), np.zeros(2_000_000)
    assert key_of(first) == key_of(second)
    second[1_234_567] = 1
    assert key_of(first) != key_of(second)


def test_the_function_and_every_argument_count_but_not_the_order_of_keywords():
    calls = [
        partial(f, v, a=w) for f in (as_text, to_csv) for v in (1, "1", 1.0) for w in (0, None)
    ]
    assert len({key_of(call) for call in calls}) == len(calls)
    assert key_of(partial(as_text, a=1, b=2)) == key_of(partial(as_text, b=2, a=1))


def test_two_corpora_with_one_name_have_different_keys():
    first, second = Corpus("a b", "mine.txt"), Corpus("a c", "mine.txt")
    assert key_of([first.text], first) != key_of([second.text], second)


def test_a_result_stands_for_the_call_that_made_it():
    finished, stopped = np.zeros(3), np.zeros(3)
    remember_origin(finished, "finished")
    remember_origin(stopped, "stopped")
    assert key_of(finished) != key_of(stopped)


def test_a_closure_is_refused_since_its_variables_would_be_left_out():
    with pytest.raises(TypeError):
        key_of(partial(lambda: None))
