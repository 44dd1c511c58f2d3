from collections import Counter

import numpy as np
import pytest

from core.bpe import train_bpe
from core.corpus.stream import TokenStream
from core.errors import UserError
from core.lm.held_out import hold_out


def numbered(sentences):
    """No two sentences are alike, so each can be traced."""
    return " ".join(f"This is line {number} of the text." for number in range(sentences))


def split_of(text, merges=30):
    tokenizer = train_bpe(text, merges=merges)
    return hold_out(tokenizer.stream(text), tokenizer), tokenizer


def numbers_in(stream, tokenizer):
    return [int(word) for word in tokenizer.decode(stream.ids.tolist()).split() if word.isdigit()]


@pytest.mark.parametrize("size", [100, 101, 1999, 54_321])
@pytest.mark.parametrize("sentence", [1, 7, 10**6])
def test_each_token_goes_one_way_and_a_tenth_is_for_the_test(size, sentence):
    tokenizer = train_bpe("a", merges=0, unit="byte")
    ids = np.random.default_rng(0).integers(97, 123, size, dtype=np.int32)
    bounds = np.append(np.arange(0, size, sentence), size)
    split = hold_out(TokenStream(tokenizer.labels, ids, bounds), tokenizer)
    parts = split.training, split.validation.stream, split.test.stream
    assert Counter(np.concatenate([part.ids for part in parts])) == Counter(ids)
    assert 0.06 <= split.test.characters / size <= 0.14
    assert 0.025 <= split.validation.characters / size <= 0.07
    for part in (*parts, split.training_sample.stream):
        assert np.diff(part.bounds).min() > 0 and part.bounds[-1] == len(part.ids)


def test_whole_sentences_are_taken_from_all_through_the_text_and_never_twice():
    split, tokenizer = split_of(numbered(3000))
    training, sample, validation, test = (
        numbers_in(stream, tokenizer)
        for stream in (split.training, *(part.stream for part in list(vars(split).values())[1:]))
    )
    assert sorted(training + validation + test) == list(range(3000))
    assert set(sample) < set(training)
    assert len(test) == split.test.stream.sentence_count
    assert {number // 300 for number in test} == set(range(10))


def test_two_vocabularies_are_tested_on_the_same_sentences():
    (few, small), (many, large) = (split_of(numbered(3000), merges) for merges in (5, 500))
    assert numbers_in(few.test.stream, small) == numbers_in(many.test.stream, large)
    assert numbers_in(few.validation.stream, small) == numbers_in(many.validation.stream, large)


def test_a_long_text_holds_out_a_bounded_amount():
    assert split_of(numbered(60_000))[0].test.characters == pytest.approx(120_000, rel=0.01)


def test_a_tiny_text_is_refused_with_the_size_needed():
    with pytest.raises(UserError, match="100 tokens or more"):
        split_of(numbered(3))
