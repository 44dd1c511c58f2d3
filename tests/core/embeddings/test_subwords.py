import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.embeddings import subwords, train_embeddings
from core.embeddings.subwords import build_table, hash_ngrams, ngrams
from core.errors import UserError


def test_where_is_cut_as_in_the_paper():
    assert ngrams("where", 3, 3) == ["<wh", "whe", "her", "ere", "re>"]


def test_ngrams_are_cut_by_character():
    assert ngrams("番茄", 1, 3) == ["番", "茄", "<番", "番茄", "茄>", "<番茄", "番茄>"]


def fnv(text):
    value = 0xCBF29CE484222325
    for character in text:
        value = (value ^ ord(character)) * 0x100000001B3 % 2**64
    return value


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.text("ab<>茄👩 ", max_size=7), min_size=1, max_size=5),
    st.integers(1, 4),
    st.integers(0, 3),
)
def test_hashing_all_words_at_once_equals_hashing_each_ngram(words, shortest, more):
    hashes, per_word = hash_ngrams(words, shortest, shortest + more)
    pieces = [ngrams(word, shortest, shortest + more) for word in words]
    assert hashes.tolist() == [fnv(piece) for word in pieces for piece in word]
    assert per_word.tolist() == list(map(len, pieces))


def test_the_table_is_sized_to_the_words():
    table, _, _ = build_table(["where", "here"], 3, 3)
    assert table.rows.max() < 6 == len(table.seen)


def test_an_unseen_word_is_the_mean_of_its_known_ngrams():
    trained = train_embeddings("red green blue. blue green red.", method="fasttext", longest=3)
    pieces, rows = zip(*trained.known_ngrams("Greed"), strict=True)
    assert pieces == ("<gr", "gre", "ree", "ed>")
    np.testing.assert_allclose(trained.vector("Greed"), trained.ngram_vectors[list(rows)].mean(0))


def test_a_word_with_no_known_ngram_has_no_vector_even_if_every_bucket_is_full(monkeypatch):
    monkeypatch.setattr(subwords, "MOST_BUCKETS", 2)
    trained = train_embeddings("red green blue", method="fasttext")
    assert len(trained.ngram_vectors) == 2
    with pytest.raises(UserError, match="no vector"):
        trained.nearest("xyzzy")


def test_words_too_short_for_any_ngram_still_train():
    trained = train_embeddings("a b c. c b a.", method="fasttext")
    assert len(trained.nearest("a")) == 2
    with pytest.raises(UserError, match="no vector"):
        trained.nearest("abc")
