import math

import numpy as np

from core.decoding import greedy
from core.decoding.statistics import repetition
from ui.sampling import results
from ui.sampling.settings import LENGTH, TOP_K
from ui.shared.decoding.settings import DRAW_SEED


def sampled(workspace):
    return results.generation(workspace, results.start_of(workspace))


def test_nucleus_card(try_card):
    first = sampled(try_card("sampling.nucleus")).draws[0]
    assert first.probs[-1].round(2).tolist() == [0.67, 0.33, 0]


def test_hot_card(try_card):
    workspace = try_card("sampling.hot")
    first = sampled(workspace).draws[0]
    assert first.entropies[-1] > first.entropies[0] + 2
    assert first.probs[-1, :10].sum() < 0.5
    workspace.set(TOP_K, 5)
    assert sampled(workspace).draws[0].entropies[-1] <= math.log2(5)


def test_min_p_card(try_card):
    draws = sampled(try_card("sampling.minp")).draws
    for draw in draws:
        model, kept = draw.probs[0], draw.probs[-1] > 0
        assert np.array_equal(kept, model >= 0.2 * model.max() - 1e-12)
    by_certainty = sorted(draws, key=lambda draw: draw.probs[0].max())
    assert by_certainty[0].possible[-1] > by_certainty[-1].possible[-1]


def test_cold_card(try_card):
    workspace = try_card("sampling.cold")
    start = results.start_of(workspace)
    expected = greedy(start.searched, start.prompt_ids, workspace.get(LENGTH)).best
    for seed in (0, 1):
        workspace.set(DRAW_SEED, seed)
        assert sampled(workspace).path == expected
        assert {draw.span for draw in sampled(workspace).draws} == {(0, 1)}


def test_tally_card(try_card):
    workspace = try_card("sampling.tally")
    tally = results.thousand_draws(workspace, results.start_of(workspace))
    assert abs(tally.counts / 1000 - tally.probs).max() < 0.05


def test_compare_card(try_card):
    workspace = try_card("sampling.compare")
    compared = results.strategies(workspace, results.start_of(workspace))
    assert compared.greedy.repetition > 0.5
    for runs in (compared.top_k, compared.top_p):
        assert runs.repetition < compared.greedy.repetition
        assert runs.diversity > 3 * compared.greedy.diversity


def test_penalty_card(try_card):
    workspace = try_card("sampling.penalty")
    a, b = (sampled(run).path.tokens for run in (workspace.pinned, workspace))
    assert repetition(a) > 0.3
    assert repetition(b) < repetition(a) / 2
    assert len(set(b)) > len(set(a))
