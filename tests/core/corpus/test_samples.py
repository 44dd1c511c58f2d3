import hashlib
import threading
from dataclasses import replace
from functools import cache, partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from core.bpe import train_bpe
from core.corpus.classics import CLASSICS
from core.corpus.samples import (
    FOLDER,
    SAMPLES,
    fetch_classics,
    load_sample,
    needs_download,
    planted_analogies,
)
from core.corpus.words import fold_words, split_words
from core.embeddings import train_embeddings
from core.embeddings.queries import solved
from core.errors import UserError
from sample_corpus import generate

BOOK = (
    "\ufeffA header\r\n*** START OF THIS PROJECT GUTENBERG EBOOK ***\r\n\r\nOnce upon a time.\r\n"
    "\r\nEnd of Project Gutenberg’s Tales\r\n*** END OF THIS PROJECT GUTENBERG EBOOK ***\r\nTerms"
).encode()


@pytest.fixture
def library(tmp_path, monkeypatch):
    """A server on loopback that stands in for every classic's address."""
    (tmp_path / "book").write_bytes(BOOK)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("TOKENTRAIL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    url, sha256 = f"http://127.0.0.1:{server.server_port}/book", hashlib.sha256(BOOK).hexdigest()
    for code, classic in CLASSICS.items():
        monkeypatch.setitem(CLASSICS, code, replace(classic, url=url, sha256=sha256))
    yield server
    close(server)


def close(server):
    server.shutdown()
    server.server_close()


def test_a_classic_is_downloaded_once_and_loses_its_licence_text(library):
    assert needs_download("grimm")
    assert len(fetch_classics()) == len(CLASSICS)
    close(library)
    assert not needs_download("grimm")
    assert load_sample("grimm").text == "Once upon a time.\n"


def test_offline_a_classic_says_so(library):
    close(library)
    with pytest.raises(UserError, match="Check the internet connection"):
        load_sample("grimm")


def test_a_download_with_the_wrong_hash_is_discarded(library, tmp_path):
    (tmp_path / "book").write_text("Please sign in.")
    with pytest.raises(UserError, match="not the expected text"):
        load_sample("grimm")
    assert needs_download("grimm")


def test_a_damaged_cache_is_downloaded_again(library):
    CLASSICS["grimm"].fetch().write_text("damaged")
    assert load_sample("grimm").text == "Once upon a time.\n"


@pytest.mark.parametrize("code", [code for code in SAMPLES if code not in CLASSICS])
def test_a_bundled_sample_is_in_its_stated_language(code):
    assert load_sample(code).language == SAMPLES[code].language


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_committed_little_world_is_what_its_grammar_makes(language):
    assert (generate.world(language) == load_sample(f"world-{language}").text) is True
    assert generate.analogies(language) == (FOLDER / f"analogies_{language}.txt").read_text("utf-8")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_planted_word_is_split_out_whole(language):
    text = load_sample(f"world-{language}").text
    words = fold_words(split_words(text))
    counts = dict(zip(words.vocabulary, words.counts, strict=True))
    scarce = [
        word
        for topic in generate.read_grammar(language)
        for cells in topic.rows
        for word in cells.lower().replace("/", " ").split()
        if counts.get(word, 0) < 0.9 * topic.sentences_per_word
    ]
    assert scarce == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_default_corpus_opens_with_prose_and_is_large_enough(language):
    text = load_sample(language).text
    assert text.startswith(load_sample(f"tales-{language}").text)
    assert len(train_bpe(text, merges=2000).merges) == 2000
    assert len(vectors(language, 0).words) >= 500


@cache
def vectors(language, seed):
    return train_embeddings(load_sample(language).text, seed=seed)


@pytest.mark.parametrize("seed", [0, 1, 2])
@pytest.mark.parametrize(
    ("language", "synonyms"), [("en", ("sofa", "couch")), ("zh", ("西红柿", "番茄"))]
)
def test_the_planted_analogies_and_synonyms_are_learned(language, synonyms, seed):
    space, planted = vectors(language, seed), planted_analogies(language)
    answers = solved(space, planted)
    assert len(answers) == len(planted)
    assert sum(answers.values()) > 0.8 * len(planted)
    man, woman, king, queen = planted[0]
    assert space.analogy(king, minus=man, plus=woman)[0].word == queen
    assert space.nearest(synonyms[0])[0].word == synonyms[1]


def test_word_endings_emerge_under_bpe():
    tokenizer = train_bpe(load_sample("en").text, merges=400)
    assert {"un", "ful</w>", "ing</w>", "est</w>"} <= set(tokenizer.labels)


def test_three_bytes_become_a_character_and_then_a_word_early():
    tokenizer = train_bpe(load_sample("zh").text, merges=100, unit="byte")
    assert [len(tokenizer.encode(text)) for text in ("学", "学习")] == [1, 1]
