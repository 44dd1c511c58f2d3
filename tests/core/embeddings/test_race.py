import numpy as np
import pytest

from core.corpus.samples import load_sample, planted_analogies
from core.corpus.words import fold_words, split_words
from core.embeddings import METHODS, Options, WordVectors, measures
from core.embeddings import race as racing
from core.embeddings.race import compare, race


@pytest.fixture(scope="module")
def world():
    return fold_words(split_words(load_sample("world-en").text))


@pytest.mark.parametrize(
    ("claimed", "other", "outcome"),
    [
        ([5, 6, 7], [1, 2, 3], "holds"),
        ([1, 2, 3], [5, 6, 7], "fails"),
        ([2, 9, 9], [1, 2, 3], "unclear"),
        ([100, 101], [98, 99], "unclear"),
    ],
)
def test_a_verdict_needs_a_clear_lead_under_every_seed(claimed, other, outcome):
    assert compare(claimed, other) == outcome


def test_a_twin_takes_a_few_of_its_originals_places(world):
    planted, twins = measures.plant_twins(world, 5, np.random.default_rng(0))
    assert len(twins) == measures.MOST_TWINS
    for twin, original in twins.items():
        places = planted.ids == planted.vocabulary.index(twin)
        assert [world.vocabulary[i] for i in world.ids[places]] == [original] * 5


def test_a_twin_counts_as_found_only_near_its_original():
    vectors = np.random.default_rng(0).normal(size=(50, 8)).astype(np.float32)
    vectors[48], vectors[49] = vectors[0], -vectors[1]
    space = WordVectors(tuple(map(str, range(50))), vectors, np.ones(50, np.int64))
    assert measures.twins_found(space, {"48": "0", "49": "1"}) == 0.5


def test_splitting_gives_each_middling_word_a_twin_for_about_half_its_places(world):
    split, twins = measures.split_in_two(world, np.random.default_rng(0))
    original = [twins.get(split.vocabulary[token], split.vocabulary[token]) for token in split.ids]
    assert original == [world.vocabulary[token] for token in world.ids]
    counts = world.counts[[world.vocabulary.index(word) for word in twins.values()]]
    assert len(twins) == ((world.counts >= 20) & (world.counts <= 200)).sum()
    assert split.counts[-len(twins) :].sum() / counts.sum() == pytest.approx(0.5, abs=0.02)


def test_the_twin_score_counts_each_name_and_takes_a_missing_vector_as_a_miss():
    vectors = np.random.default_rng(0).normal(size=(50, 8)).astype(np.float32)
    vectors[48], vectors[49] = vectors[0], -vectors[1]
    space = WordVectors(tuple(map(str, range(50))), vectors, np.ones(50, np.int64))
    assert measures.twin_score(space, {"48": "0", "49": "1", "gone": "2"}) == 2 / 6


def test_agreement_is_the_share_of_common_neighbours():
    assert measures.agreement([[{"a", "b"}], [{"a", "c"}], [{"a", "b"}]]) == (0.5, 1, 0.5)


def test_a_long_corpus_is_raced_on_its_beginning_and_again_on_little_of_it(world, monkeypatch):
    monkeypatch.setattr(racing, "MOST_WORDS", 40_000)
    monkeypatch.setattr(racing, "LITTLE_DATA", 10_000)
    seen = []
    result = race(
        world, Options(dim=16, negatives=5), planted_analogies("en"), on_progress=seen.append
    )
    assert result.words_read == 40_000
    assert result.verdicts[1].evidence.params["words"] == 10_000
    assert seen[-1].fraction == 1
    assert tuple(result.methods) == METHODS
    for measured in result.methods.values():
        assert len(measured.seconds) == len(measured.twins_found) == len(measured.analogies) == 3
        assert all(0 < share < 1 for share in measured.agreement)
        assert {w for ws in measured.neighbours.values() for w in ws} <= set(world.vocabulary)


def test_a_tiny_corpus_cannot_tell():
    result = race(fold_words(split_words("red green blue")), Options(min_count=1))
    assert [verdict.outcome for verdict in result.verdicts[1:]] == ["unclear", "unclear"]


def test_a_stopped_race_gives_no_verdict(world):
    result = race(world, Options(dim=16), on_progress=lambda progress: True)
    assert result.stopped and not result.verdicts
