import csv
import io

import numpy as np
import pytest

from core.embeddings import WordVectors, export, queries, suggestions, train_embeddings
from core.embeddings.hard_cases import outcome
from core.errors import UserError


def space_of(words, count=1000):
    vectors = np.random.default_rng(0).normal(size=(len(words), 8)).astype(np.float32)
    return WordVectors(tuple(words), vectors, np.full(len(words), count))


def in_gensim(space, folder):
    (folder / "vectors.txt").write_bytes(export.word2vec_text(space))
    models = pytest.importorskip("gensim.models", reason="gensim has no build for Python 3.14+")
    return models.KeyedVectors.load_word2vec_format(folder / "vectors.txt")


def test_neighbours_and_analogies_equal_gensims(tmp_path):
    space = space_of([f"w{i}" for i in range(200)])
    keyed = in_gensim(space, tmp_path)
    for ours, theirs in [
        (queries.neighbours(space, "w3"), keyed.most_similar("w3")),
        (queries.analogy(space, "w1", "w2", "w3"), keyed.most_similar(["w2", "w3"], ["w1"])),
    ]:
        assert [n.word for n in ours] == [word for word, _ in theirs]
        assert [n.cosine for n in ours] == pytest.approx([c for _, c in theirs], abs=1e-5)
    [(best, _), (second, _)] = theirs[:2]
    questions = [("w1", "w2", "w3", answer) for answer in (best, second, "unknown")]
    assert list(queries.solved(space, questions).values()) == [True, False]


def test_a_word_is_found_as_people_type_it():
    space = space_of(["king</w>", "queen", " cat", " "])
    assert list(map(space.find, ["King", " QUEEN ", "cat", " ", "dog"])) == [0, 1, 2, 3, None]


def test_whole_word_methods_explain_an_unseen_word():
    trained = train_embeddings("red green blue", method="cbow")
    with pytest.raises(UserError, match="fastText can"):
        queries.neighbours(trained, "gren")
    assert queries.near_spellings(trained, "Gren") == ["green"]


def test_a_small_corpus_and_a_rare_word_are_doubted():
    assert "too few to trust" in str(queries.doubt(space_of("abc", 10)))
    space = space_of("abc", 50_000)
    space.counts[2] = 3
    assert queries.doubt(space, ["a"]) is None
    assert "“c” is rare" in str(queries.doubt(space, ["a", "c"]))


def test_an_axis_from_a_word_to_itself_is_refused():
    with pytest.raises(UserError, match="two different"):
        queries.pair_direction(space_of("ab"), "a", "A")


@pytest.mark.parametrize("size", [2, 3, 7, 600])
def test_suggestions_come_from_any_vocabulary(size):
    space = space_of([f"w{i}" for i in range(size)])
    for suggest in (suggestions.word, suggestions.pair, suggestions.analogy, suggestions.axes):
        assert set(suggest(space)) <= set(space.words)
    left, right, bottom, top = suggestions.axes(space)
    assert left != right and bottom != top


AWKWARD = [" ", "\n", "\xa0", "a b", "\\u0020", "\t", "\u2028", "", "=1+1", "番茄", "番茄"]


def test_whitespace_tokens_reload_with_their_rows_aligned(tmp_path):
    space = space_of(AWKWARD)
    keyed = in_gensim(space, tmp_path)
    np.testing.assert_allclose(keyed.vectors, space.vectors, rtol=1e-5)
    assert keyed.key_to_index["番茄"] == 9


def test_the_projectors_two_files_line_up():
    space = space_of(AWKWARD)
    vectors = np.loadtxt(io.BytesIO(export.projector_vectors(space)), delimiter="\t")
    header, *rows = export.projector_metadata(space).decode().splitlines()
    np.testing.assert_allclose(vectors, space.vectors, rtol=1e-5)
    assert header == "word\tcount"
    assert [row.count("\t") for row in rows] == [1] * len(AWKWARD)
    assert rows[8] == "'=1+1\t1000"


def test_map_coordinates_open_as_text_in_a_spreadsheet():
    data = export.map_csv(["=1+1", "番茄"], np.array([[0.5, -1], [2, 3]], np.float32))
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert rows == [["word", "x", "y"], ["'=1+1", "0.5", "-1.0"], ["番茄", "2.0", "3.0"]]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("line", "x was trained"),
        ("few", "min_count"),
        ("unseen", "no vector"),
        ("loss", "still measured"),
        ("spaces", r"\u0020 1 0 0 | \u000a 0 1 0 | \u00a0 0 0 1"),
        ("five", "lowered from 30"),
        ("same", "are the same"),
    ],
)
def test_each_hard_case_ends_as_it_should(code, expected):
    assert expected in str(outcome(code))


def test_a_typed_word_is_the_whole_bpe_token_and_every_piece_can_still_be_named():
    for whole in ("king</w>", "␣king"):
        tokens = ("king", whole, "King", "ing", "…", "␣", "</w>")
        space = WordVectors(tokens, np.eye(7, dtype=np.float32), np.ones(7, np.int64))
        assert tokens[space.find("king")] == whole
        assert [space.find(space.spelling(token)) for token in tokens] == list(range(7))


def test_a_piece_that_is_spelt_like_a_word_is_not_suggested():
    tokens = ("king", "the</w>", "mother</w>", "father</w>")
    space = WordVectors(tokens, np.eye(4, dtype=np.float32), np.ones(4, np.int64))
    assert suggestions.word(space) == ("mother",)


def test_a_word_is_found_with_the_curly_apostrophe_that_the_corpus_has():
    space = train_embeddings("The king’s son didn’t go.", method="fasttext", epochs=1)
    assert space.words[space.find("King’s")] == "king's"
    assert space.known_ngrams("kings’s") == space.known_ngrams("kings's")
