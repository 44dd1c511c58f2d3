import numpy as np
import pytest

from core.corpus.stream import TokenStream
from core.errors import UserError
from core.lm.held_out import hold_out


def numbered(size, sentence):
    """Each token's id is its place, so that it can be traced."""
    bounds = np.append(np.arange(0, size, sentence), size)
    return TokenStream((), np.arange(size, dtype=np.int32), bounds)


@pytest.mark.parametrize("size", [100, 101, 1999, 54_321])
@pytest.mark.parametrize("sentence", [1, 7, 10**6])
def test_each_token_goes_one_way_and_about_a_tenth_is_held_out(size, sentence):
    split = hold_out(numbered(size, sentence))
    assert sorted([*split.training.ids, *split.held_out.ids]) == list(range(size))
    assert 0.06 <= len(split.held_out.ids) / size <= 0.14
    for part in (split.training, split.held_out):
        assert np.diff(part.bounds).min() > 0 and part.bounds[-1] == len(part.ids)


def test_whole_sentences_are_taken_from_all_through_the_text():
    held_out = hold_out(numbered(70_000, 7)).held_out
    assert set(np.diff(held_out.bounds)) == {7}
    assert set(held_out.ids // 7000) == set(range(10))


def test_a_long_text_holds_out_a_bounded_amount():
    assert len(hold_out(numbered(2_000_000, 20)).held_out.ids) == 30_000


def test_a_tiny_text_is_refused_with_the_size_needed():
    with pytest.raises(UserError, match="100 tokens or more"):
        hold_out(numbered(99, 5))
