import math
from collections import Counter

import numpy as np
import pytest

from core.corpus.stream import TokenStream
from core.decoding.explore import largest_gap
from core.errors import UserError
from core.lm.ngram import UNKNOWN, bits_per_character, train_ngram

WORDS = 7  # the last of them never occurs
END = WORDS


def stream_of(sentences):
    ids = np.array([token for sentence in sentences for token in sentence], dtype=np.int32)
    return TokenStream(tuple("abcdefg"), ids, np.cumsum([0, *map(len, sentences)]))


def random_sentences(seed, count=25):
    generator = np.random.default_rng(seed)
    return [
        generator.integers(0, WORDS - 1, generator.integers(1, 7)).tolist() for _ in range(count)
    ]


def textbook_kneser_ney(sentences, order):
    padded = [[END] * (order - 1) + sentence + [END] for sentence in sentences]
    grams = (tuple(text[at : at + order]) for text in padded for at in range(len(text) - order + 1))
    counts = {order: Counter(grams)}
    for length in range(order - 1, 0, -1):
        counts[length] = Counter(gram[1:] for gram in counts[length + 1])

    def probability(context, token):
        lower = probability(context[1:], token) if context else 1 / (WORDS + 1)
        table = counts[len(context) + 1]
        seen = {gram[-1]: count for gram, count in table.items() if gram[:-1] == context}
        if not seen:
            return lower
        once, twice = (list(table.values()).count(times) for times in (1, 2))
        discount = once / (once + 2 * twice) if once and twice else 0.75
        kept = max(seen.get(token, 0) - discount, 0)
        return (kept + discount * len(seen) * lower) / sum(seen.values())

    return lambda prefix, token: probability(
        tuple(([END] * order + prefix)[len(prefix) + 1 :]), token
    )


@pytest.mark.parametrize("order", [1, 2, 3, 5])
@pytest.mark.parametrize("seed", range(3))
def test_rows_equal_the_textbook_recursion_and_sum_to_one(order, seed):
    sentences = random_sentences(seed)
    oracle = textbook_kneser_ney(sentences, order)
    prefixes = [
        [],
        [6],
        [UNKNOWN, 1],
        [2, UNKNOWN],
        [1, 99],
        *sentences[:5],
        *random_sentences(9, 5),
    ]
    probs = np.exp(train_ngram(stream_of(sentences), order=order).log_probs(prefixes))
    expected = [[oracle(prefix, token) for token in range(WORDS + 1)] for prefix in prefixes]
    np.testing.assert_allclose(probs, expected)
    np.testing.assert_allclose(probs.sum(axis=1), 1)


@pytest.mark.parametrize("sentences", [[[0]], [[0, 1]] * 500, [[0] * 1000]])
def test_tiny_and_repeated_texts_still_give_every_token_a_chance(sentences):
    probs = np.exp(train_ngram(stream_of(sentences), order=4).log_probs([[], [0], [5, 0, 0]]))
    assert (probs > 0).all()
    np.testing.assert_allclose(probs.sum(axis=1), 1)


def test_a_word_with_one_predecessor_is_a_poor_guess_elsewhere():
    san_francisco, glasses = [[0, 1]] * 30, [[before, 2] for before in (3, 4, 5)]
    row = train_ngram(stream_of(san_francisco + glasses), order=2).log_probs([[UNKNOWN]])[0]
    assert row[2] > row[1]


def test_only_the_last_tokens_of_the_current_sentence_matter():
    ngram = train_ngram(stream_of(random_sentences(0)), order=3)
    assert largest_gap(ngram, [0, 1, 2], [5, 4, 1, 2]) == 0
    assert largest_gap(ngram, [3, END], []) == 0
    assert largest_gap(ngram, [0, 2], [1, 2]) > 0


@pytest.mark.parametrize("order", [1, 3])
def test_held_out_bits_equal_scoring_token_by_token(order):
    sentences, held_out = random_sentences(0), [*random_sentences(1, 6), [6, 6]]
    oracle = textbook_kneser_ney(sentences, order)
    bits = -sum(
        math.log2(oracle(sentence[:at], token))
        for sentence in held_out
        for at, token in enumerate([*sentence, END])
    )
    ngram = train_ngram(stream_of(sentences), order=order)
    assert bits_per_character(ngram, stream_of(held_out), 50) == pytest.approx(bits / 50)


def test_stopping_leaves_a_marked_model_of_lower_order():
    ngram = train_ngram(stream_of(random_sentences(0)), order=5, on_progress=lambda _: True)
    assert (ngram.stopped, ngram.order) == (True, 2)


@pytest.mark.parametrize(
    ("sentences", "order", "cause"), [([], 3, "no tokens"), ([[0]], 0, "order")]
)
def test_bad_input_is_named(sentences, order, cause):
    with pytest.raises(UserError, match=cause):
        train_ngram(stream_of(sentences), order=order)
