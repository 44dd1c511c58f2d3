import numpy as np
import pytest

from core.embeddings import WordVectors, export, vector_files
from core.embeddings.vector_files import format_of, read_vectors
from core.errors import UserError

WORDS = ("the", "番茄", "1984", "-", "cat")
VECTORS = np.random.default_rng(0).normal(size=(5, 6)).astype(np.float32)
LINES = [" ".join([w, *map(str, v)]).encode() for w, v in zip(WORDS, VECTORS, strict=True)]
BINARY = [w.encode() + b" " + v.tobytes() for w, v in zip(WORDS, VECTORS, strict=True)]
TSV = b"".join(b"\t".join(line.split()[1:]) + b"\n" for line in LINES)
BOM = b"\xef\xbb\xbf"
FILES = {
    "word2vec text": b"5 6\n" + b"\n".join(LINES) + b"\n",
    "fastText, whose lines end in a space": b"5 6\n" + b" \n".join(LINES) + b" \n",
    "GloVe": b"\n".join(LINES) + b"\n",
    "GloVe with no last line end": b"\n".join(LINES),
    "GloVe with blank lines at the end": b"\n".join(LINES) + b"\n\n\n",
    "saved by Notepad": BOM + b"5 6\r\n" + b"\r\n".join(LINES) + b"\r\n",
    "word2vec's own binary": b"5 6\n" + b"\n".join(BINARY) + b"\n",
    "gensim's binary": b"5 6\n" + b"".join(BINARY),
}


@pytest.mark.parametrize("name", FILES)
def test_every_layout_gives_the_same_vectors(name):
    space = read_vectors(FILES[name])
    assert space.words == WORDS and not space.notices
    np.testing.assert_array_equal(space.vectors, VECTORS)


@pytest.mark.parametrize(
    "metadata",
    ["\n".join(WORDS), "id\tWord\r\n" + "".join(f"{n}\t{w}\r\n" for n, w in enumerate(WORDS))],
)
def test_the_projectors_pair_is_read_with_or_without_a_header(metadata):
    space = read_vectors(TSV, metadata=metadata.encode())
    assert space.words == WORDS
    np.testing.assert_array_equal(space.vectors, VECTORS)


def test_our_own_exports_come_back_with_their_awkward_words():
    words = (" ", "a\nb", "\xa0", "=1+1", "'tis")
    space = WordVectors(words, VECTORS, np.arange(5, 0, -1))
    text = read_vectors(export.word2vec_text(space))
    pair = read_vectors(export.projector_vectors(space), metadata=export.projector_metadata(space))
    assert text.words == pair.words == words
    assert pair.counts.tolist() == [5, 4, 3, 2, 1]
    np.testing.assert_allclose([text.vectors, pair.vectors], [VECTORS, VECTORS], rtol=1e-5)


@pytest.mark.parametrize(
    "text",
    ["It was 1984.\nSo it goes.", "12 3\nChapter one begins.", "a 1 2\nb 3 4\n", "", "1,2\n3,4\n"],
)
def test_prose_and_small_tables_are_not_taken_for_vectors(text):
    assert format_of(text.encode()) is None


@pytest.mark.parametrize("name", ["word2vec text", "GloVe", "gensim's binary"])
def test_past_the_size_limit_the_first_rows_are_read_and_it_says_so(name, monkeypatch):
    monkeypatch.setattr(vector_files, "MOST_WORDS", 3)
    space = read_vectors(FILES[name])
    assert space.words == WORDS[:3]
    assert str(*space.notices) == "The first 3 of its 5 rows were read."


def test_repeated_words_and_unusable_vectors_are_left_out_and_counted():
    space = read_vectors(b"5 2\na 1 0\nb 0 1\na 1 1\nc 0 0\nd nan 1\n")
    assert space.words == ("a", "b") and space.vector("a").tolist() == [1, 0]
    assert "3 rows were left out" in str(*space.notices)


@pytest.mark.parametrize(
    ("data", "metadata", "cause"),
    [
        (b"Call me a novel.", None, "not word vectors"),
        (FILES["gensim's binary"][:-9], None, "ends after 4"),
        (FILES["word2vec text"][:-30], None, "Row 5"),
        (b"1 2\na 1 0\n", None, "fewer than two"),
        (b"2 5000\na" + b" 1.5" * 5000 + b"\n", None, "4,096 numbers"),
        (TSV, None, "without their words"),
        (TSV, b"a\nb\n", "names 2 words, but there are 5"),
    ],
)
def test_a_damaged_file_names_its_cause(data, metadata, cause):
    with pytest.raises(UserError, match=cause):
        read_vectors(data, metadata=metadata)
