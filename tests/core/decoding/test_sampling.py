import numpy as np
import pytest

from core.decoding import greedy, next_distribution, sample
from core.decoding.sampling import HEAD, draw, tally
from core.decoding.statistics import diversity, repetition
from core.decoding.strategies import compare_strategies


def test_the_seed_alone_decides_the_text(random_model):
    model = random_model(0, size=30)
    first, again, other = (sample(model, [1], steps=12, seed=seed).path for seed in (4, 4, 5))
    assert first == again != other


def test_temperature_zero_is_greedy_and_stops_at_the_end(random_model):
    for seed in range(10):
        model = random_model(seed, end_id=2)
        assert sample(model, [], steps=9, temperature=0).path == greedy(model, [], steps=9).best


def test_each_number_falls_in_a_span_as_long_as_its_tokens_probability(random_model):
    draws = sample(random_model(0, size=500), [], steps=20, top_p=0.95).draws
    for each in draws:
        start, stop = each.span
        assert start <= each.number < stop
        assert stop - start == pytest.approx(each.probs[-1, each.head.tolist().index(each.token)])
    assert any(len(each.head) > HEAD for each in draws)


@pytest.mark.parametrize("number", [0.0, np.nextafter(1, 0)])
def test_a_cut_token_is_never_drawn_even_at_the_edges(number):
    distribution = next_distribution(np.log([0.1, 0.3, 0.2, 0.4]), top_k=2)
    assert draw(distribution, number).token in (1, 3)


def test_many_draws_match_the_theory():
    probs = np.arange(1, 31) / np.arange(1, 31).sum()
    counted = tally(next_distribution(np.log(probs)), draws=100_000)
    expected = np.append(probs[::-1][:HEAD], probs[:-HEAD].sum()) * 100_000
    assert counted.expected == pytest.approx(expected)
    assert (abs(counted.counts - expected) < 4 * counted.deviations).all()
    assert counted.counts.sum() == 100_000


def test_repetition_and_diversity_count_pairs():
    assert [repetition(text) for text in ([], [1, 2, 3], [7] * 5)] == [0, 0, 0.75]
    assert diversity([[1, 2, 3], [2, 3, 4]]) == 0.75


def test_sampling_is_more_varied_and_less_likely_than_searching(random_model):
    compared = compare_strategies(random_model(0, size=40), [], steps=10)
    assert compared.top_p.diversity > 2 * compared.beam.diversity
    assert compared.top_p.log_prob_per_token < compared.beam.log_prob_per_token
