import csv
import io

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize

from core.embeddings import WordVectors, export, queries, suggestions, train_embeddings
from core.errors import UserError


def space_of(words, count=1000):
    vectors = np.random.default_rng(0).normal(size=(len(words), 8)).astype(np.float32)
    return WordVectors(tuple(words), vectors, np.full(len(words), count))


def by_scikit_learn(space, vector, without):
    index = NearestNeighbors(metric="cosine").fit(space.vectors)
    [distances], [rows] = index.kneighbors([vector], 13)
    found = [(f"w{r}", 1 - d) for r, d in zip(rows, distances, strict=True) if r not in without]
    return [(word, pytest.approx(cosine, abs=1e-5)) for word, cosine in found[:10]]


def test_neighbours_and_analogies_equal_scikit_learns():
    space = space_of([f"w{i}" for i in range(200)])
    _, a, b, c = normalize(space.vectors[:4])
    assert space.nearest("w3") == by_scikit_learn(space, c, [3])
    answers = by_scikit_learn(space, b - a + c, [1, 2, 3])
    assert space.analogy("w2", minus="w1", plus="w3") == answers
    questions = [("w1", "w2", "w3", answer) for answer in (answers[0][0], answers[1][0], "unknown")]
    assert list(queries.solved(space, questions).values()) == [True, False]


def test_the_table_of_many_words_neighbours_equals_each_ones_list():
    space = space_of([f"w{i}" for i in range(100)])
    nearest, _ = space.nearest_table(np.arange(100))
    for word, rows in zip(space.words, nearest, strict=True):
        assert [space.words[row] for row in rows] == [near.word for near in space.nearest(word)]


def test_a_word_is_found_as_people_type_it():
    space = space_of(["king</w>", "queen", " cat", " "])
    assert list(map(space.find, ["King", " QUEEN ", "cat", " ", "dog"])) == [0, 1, 2, 3, None]


def test_whole_word_methods_explain_an_unseen_word():
    trained = train_embeddings("red green blue", method="cbow")
    with pytest.raises(UserError, match="fastText can"):
        trained.nearest("gren")
    assert queries.near_spellings(trained, "Gren") == ["green"]


def test_a_small_corpus_and_a_rare_word_are_doubted():
    assert "too few to trust" in str(queries.caveat(space_of("abc", 10)))
    space = space_of("abc", 50_000)
    space.counts[2] = 3
    assert queries.caveat(space, ["a"]) is None
    assert "“c” occurs only 3 times" in str(queries.caveat(space, ["a", "c"]))


@pytest.mark.parametrize("size", [2, 3, 7, 600])
def test_suggestions_come_from_any_vocabulary(size):
    space = space_of([f"w{i}" for i in range(size)])
    for suggest in (suggestions.word, suggestions.pair, suggestions.analogy):
        assert set(suggest(space)) <= set(space.words)


AWKWARD = [" ", "\n", "\xa0", "a b", "\\u0020", "\t", "\u2028", "", "=1+1", "番茄", "番茄"]


def test_whitespace_tokens_reload_with_their_rows_aligned():
    space = space_of(AWKWARD)
    header, *rows = (line.split() for line in export.word2vec_text(space).decode().splitlines())
    assert header == ["11", "8"]
    np.testing.assert_allclose(np.float32([row[1:] for row in rows]), space.vectors, rtol=1e-5)
    assert len({row[0] for row in rows}) == 11 and rows[9][0] == "番茄"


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


def test_a_typed_word_is_the_whole_bpe_token_and_every_piece_can_still_be_named():
    for whole in ("king</w>", "␣king"):
        tokens = ("king", whole, "King", "ing", "…", "␣", "</w>")
        space = WordVectors(tokens, np.eye(7, dtype=np.float32), np.ones(7, np.int64))
        assert tokens[space.find("king")] == whole
        assert [space.find(space.spelling(token)) for token in tokens] == list(range(7))


def test_a_piece_that_is_spelt_like_a_word_is_not_suggested():
    tokens = ("mother</w>", "father</w>", "king", "queen</w>")
    space = WordVectors(tokens, np.eye(4, dtype=np.float32), np.ones(4, np.int64))
    assert set(suggestions.pair(space)) == {"mother", "father"}


def test_the_suggested_word_has_neighbours_that_can_be_trusted():
    vectors = np.float32([[1, 0, 0], [0, 1, 0], [1, 0, 0.1], [0, 1, 1]])
    space = WordVectors(("a", "b", "rare", "common"), vectors, np.array([90, 90, 5, 90]))
    assert suggestions.word(space) == ("b",)


def test_a_word_is_found_with_the_curly_apostrophe_that_the_corpus_has():
    space = train_embeddings("The king’s son didn’t go.", method="fasttext", epochs=1)
    assert space.words[space.find("King’s")] == "king's"
    assert space.known_ngrams("kings’s") == space.known_ngrams("kings's")
