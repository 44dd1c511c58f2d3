import numpy as np
import pytest

from core.embeddings import WordVectors
from core.embeddings.comparison import most_changed, shared_words
from core.embeddings.word_map import map_words, with_neighbours
from core.errors import UserError
from core.pictures.embeddings import comparison
from core.pictures.record import unpack_header

WORDS = tuple(f"w{i}" for i in range(110))


def run(seed, moved=(), words=WORDS):
    """Ten clusters of eleven words, turned at random. A `moved` word joins the next cluster."""
    rng = np.random.default_rng(seed)
    cluster = np.arange(110) // 11 + np.isin(np.arange(110), moved)
    vectors = np.eye(16)[cluster] + rng.normal(scale=0.02, size=(110, 16))
    turn, _ = np.linalg.qr(rng.normal(size=(16, 16)))
    return WordVectors(words, np.float32(vectors @ turn), np.full(110, 100))


def test_only_the_word_that_changed_its_company_is_listed():
    [change] = most_changed(run(0), run(1, [5]), run(2), run(3, [5]))
    assert (change.word, change.kept) == ("w5", 0) and change.kept_by_seed >= 9


def test_a_change_that_another_seed_also_makes_is_not_listed():
    assert most_changed(run(0), run(1, [5]), run(2), run(3)) == []


def test_words_are_matched_with_whole_bpe_tokens():
    tokens = tuple(f"{word}</w>" for word in WORDS)
    assert shared_words(run(0, words=tokens), run(1)) == (tokens, WORDS)


def test_runs_with_no_words_in_common_are_refused():
    with pytest.raises(UserError, match="in common"):
        shared_words(run(0, words=tuple(f"x{word}" for word in WORDS)), run(1))


def test_the_picture_marks_the_neighbours_that_only_one_run_has():
    sides = [
        comparison.Side(
            space, with_neighbours(space, map_words(space, WORDS[::2], method="pca"), "w0"), "w0"
        )
        for space in (run(0), run(1, [5]))
    ]
    in_a, in_b = unpack_header(comparison.picture(*sides, []).record)["rankings"]
    assert [row["word"] for row in in_a["rows"] if row["only"]] == ["w5"]
    assert sum(row["only"] for row in in_b["rows"]) == 1
