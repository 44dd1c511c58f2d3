import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pytest

from core.corpus.samples import load_sample, planted_analogies
from core.corpus.stream import TokenStream
from core.corpus.words import fold_words, split_words
from core.embeddings import (
    METHODS,
    Options,
    suited_options,
    train_embeddings,
    train_on_stream,
)
from core.embeddings.examples import Examples, draw_windows, noise_table, prepare_text
from core.embeddings.queries import solved
from core.embeddings.worker import Worker
from core.errors import UserError
from core.memory.embeddings import training_bytes


@cache
def stream_of(code):
    return fold_words(split_words(load_sample(code).text))


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "method", ["cbow", *(pytest.param(name, marks=pytest.mark.slow) for name in METHODS[1:])]
)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_planted_analogies_are_recovered(language, method, seed):
    stream, questions = stream_of(f"world-{language}"), planted_analogies(language)
    trained = train_on_stream(stream, suited_options(stream, method=method, seed=seed))
    assert sum(solved(trained, questions).values()) > 0.8 * len(questions)
    if language == "zh":
        assert "番茄" in [n.word for n in trained.nearest("西红柿", 3)]


@pytest.mark.parametrize("method", METHODS)
def test_the_seed_alone_decides_the_vectors_however_busy_the_machine(method):
    def train(seed):
        return train_on_stream(stream_of("tales-en"), Options(method, dim=20, seed=seed)).vectors

    with ThreadPoolExecutor(4) as pool:
        *same, other = pool.map(train, [7, 7, 7, 8])
    assert all(np.array_equal(vectors, same[0]) for vectors in same)
    assert not np.allclose(other, same[0])


@pytest.mark.parametrize("method", METHODS)
def test_the_end_of_a_very_long_line_is_trained(method):
    trained = train_embeddings("filler " * 10_000 + "x y " * 50, method=method, epochs=5)
    before, after = trained.snapshots.frames[[0, -1], trained.index["x"]]
    assert np.linalg.norm(after - before) > 2 * np.linalg.norm(before)


@pytest.mark.parametrize("method", METHODS)
def test_the_vectors_are_centred(method):
    vectors = train_embeddings(stream_of("tales-en"), method=method, epochs=2).vectors
    assert np.abs(vectors.mean(axis=0)).max() < 1e-4 < vectors.std()


def test_a_minimum_count_that_leaves_nothing_is_named():
    with pytest.raises(UserError, match="min_count"):
        train_embeddings("red green blue", min_count=5)


def test_the_defaults_adapt_to_three_words():
    assert set(train_embeddings("red green blue").words) == {"red", "green", "blue"}


def test_ngram_lengths_follow_the_script():
    assert suited_options(stream_of("tales-zh")).shortest == 1
    assert suited_options(stream_of("tales-en")).shortest == 3


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", {}, "two different words"),
        ("word word word", {}, "two different words"),
        ("One.\n\nTwo.\n\nThree.", {}, "context"),
        ("a b", {"method": "glove"}, "glove"),
        ("a b", {"dim": 0}, "dim"),
        ("a b", {"window": 2.5}, "window"),
        ("a b", {"seed": -1}, "seed"),
        ("a b", {"shortest": 5, "longest": 3}, "shortest"),
    ],
)
def test_bad_input_names_its_cause(text, options, cause):
    with pytest.raises(UserError, match=cause):
        train_embeddings(text, **options)


@pytest.mark.parametrize("method", METHODS)
def test_a_long_runs_loss_falls_and_never_reads_zero(method):
    losses = train_on_stream(
        stream_of("world-en"), Options(method, dim=16, negatives=5, epochs=20)
    ).losses
    assert losses.dtype == np.float64
    assert losses[0] <= 6 * np.log(2) + 0.01  # a coin toss for the true word and five others
    assert 0.5 < losses[-10:].min() <= losses[-10:].max() < 0.7 * losses[0]


@pytest.mark.parametrize("method", METHODS)
def test_the_pages_widest_settings_stay_stable(method):
    options = Options(method, dim=16, window=15, negatives=50, epochs=3)
    trained = train_on_stream(stream_of("world-en"), options)
    assert trained.losses[-1] < trained.losses[0]
    assert np.abs(trained.vectors).max() < 20


def test_a_stopped_run_returns_what_it_has():
    seen = []

    def stop_at_a_third(progress):
        seen.append(progress.fraction)
        return progress.fraction > 1 / 3

    trained = train_on_stream(stream_of("tales-en"), Options(), on_progress=stop_at_a_third)
    assert trained.stopped
    assert seen == sorted(seen) and seen[-1] < 0.4
    np.testing.assert_array_equal(trained.snapshots.frames[-1], trained.vectors[:1000].astype("f2"))


def test_the_snapshots_run_from_noise_to_the_result():
    trained = train_on_stream(stream_of("tales-en"), Options())
    assert not trained.stopped
    assert trained.snapshots.epochs[[0, -1]].tolist() == [0, 5]
    np.testing.assert_array_equal(trained.snapshots.frames[-1], trained.vectors[:1000].astype("f2"))
    units = trained.units[:1000]
    pairs = (units @ units.T)[np.triu_indices(len(units), 1)]
    assert trained.snapshots.typical_cosines()[[0, -1]] == pytest.approx(
        [0, pairs.mean()], abs=0.01
    )


def test_one_workers_failure_ends_the_run(monkeypatch):
    train, calls = Worker.train, iter(range(10**6))

    def fail_once(*arguments):
        if next(calls) == 5:
            raise MemoryError
        return train(*arguments)

    monkeypatch.setattr(Worker, "train", fail_once)
    with pytest.raises(MemoryError):
        train_on_stream(stream_of("tales-en"), Options())


def test_windows_stay_within_their_sentence():
    rng = np.random.default_rng(0)
    bounds = np.cumsum([0, *rng.integers(2, 9, size=200)])
    words = np.arange(bounds[-1], dtype=np.int32)  # all different, so none is skipped
    text = prepare_text(
        TokenStream(tuple(map(str, words)), words, bounds), words.astype(np.int64), 1
    )
    examples = Examples(*np.zeros((3, len(words)), np.int32))

    count = draw_windows(text, np.arange(len(text.passages) - 1), 3, 1, examples)

    assert examples.centres[:count].tolist() == words.tolist()
    sentence = np.searchsorted(bounds, words, "right")
    assert (sentence[examples.first] == sentence).all()
    assert (sentence[examples.last - 1] == sentence).all()
    assert set(words - examples.first) == {0, 1, 2, 3}


def test_noise_follows_counts_to_the_power_three_quarters():
    table = noise_table(np.array([256, 81, 16, 1]))
    assert np.bincount(table) / len(table) == pytest.approx([0.64, 0.27, 0.08, 0.01], abs=0.001)


@pytest.mark.parametrize("method", METHODS)
def test_the_memory_estimate_is_near_the_truth(method):
    stream, options = stream_of("en"), Options(method, epochs=1, min_count=1)
    train_on_stream(stream, options)
    tracemalloc.start()
    train_on_stream(stream, options)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 0.8 * peak < training_bytes(stream, options) < 2 * peak


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("a b " * 5000, {"method": "cbow", "window": 50, "negatives": 30}),
        (f"{'x' * 300} {'y' * 300} z " * 200, {"method": "fasttext"}),
    ],
    ids=["a word repeated in a window", "an n-gram repeated in a word"],
)
def test_repeated_rows_do_not_make_training_diverge(text, options):
    assert np.abs(train_embeddings(text, epochs=5, **options).vectors).max() < 20
