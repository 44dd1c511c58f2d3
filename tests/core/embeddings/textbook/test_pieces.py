import numpy as np

from core.corpus.words import fold_words, split_words
from core.embeddings.textbook import growth
from core.embeddings.textbook.examples import PIECES
from core.embeddings.textbook.pieces import pieces_of, step_on_pieces
from core.embeddings.textbook.toy import read_toy

TOY = read_toy(PIECES["where"].text)
WHERE = TOY.words.index("where")


def test_where_is_five_trigrams_and_itself():
    assert pieces_of("where", 3, 3) == ["<wh", "whe", "her", "ere", "re>", "<where>"]


def test_a_short_word_is_its_own_piece_only_once():
    assert pieces_of("a", 3, 6) == ["<a>"]


def test_the_pieces_are_summed_and_each_gets_the_same_gradient():
    step = step_on_pieces(TOY, place=WHERE, longest=6).step
    rows = list(step.example.rows)
    np.testing.assert_allclose(step.hidden, step.before.inputs[rows].sum(axis=0), atol=1e-5)
    expected = step.score_gradient @ step.before.outputs
    np.testing.assert_allclose(step.gradient.inputs[rows], [expected] * 15, atol=1e-5)
    assert not np.delete(step.gradient.inputs, rows, axis=0).any()


def test_words_that_share_pieces_move_without_being_trained():
    record = step_on_pieces(TOY, place=WHERE)
    shared = {
        TOY.words[word]: [record.pieces[row] for row in rows]
        for word, rows in record.relatives().items()
    }
    assert shared == {"here": ["her", "ere", "re>"], "there": ["her", "ere", "re>"]}
    change = record.word_vectors(record.step.after) - record.word_vectors(record.step.before)
    assert {TOY.words[word] for word in np.flatnonzero(change.any(axis=1))} == {"where", *shared}


def test_growth_equals_a_recount_of_each_prefix():
    generator = np.random.default_rng(0)
    words = ["".join(generator.choice(list("abc"), generator.integers(2, 6))) for _ in range(300)]
    curve = growth.ngram_growth(fold_words(split_words(" ".join(words))), shortest=3, longest=3)
    words = np.random.default_rng(0).permutation(words)
    assert curve.whole_corpus
    assert curve.words_read[-1] == 300
    for point, read in enumerate(curve.words_read):
        marked = {f"<{word}>" for word in words[:read]}
        trigrams = {word[at : at + 3] for word in marked for at in range(len(word) - 2)}
        assert curve.distinct_words[point] == len(marked)
        assert curve.distinct_ngrams[point] == len(trigrams)


def test_growth_says_when_it_read_only_a_part(monkeypatch):
    monkeypatch.setattr(growth, "MOST_CHARACTERS", 7)
    curve = growth.ngram_growth(fold_words(split_words("one two six ten")))
    assert not curve.whole_corpus
    assert (curve.words_read[-1], curve.distinct_words[-1]) == (2, 2)
