import itertools

import numpy as np
import pytest

from core.decoding import next_distribution
from core.decoding.distribution import entropy
from core.errors import UserError


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize(
    ("top_p", "kept"), [(0.9, 2), (1.0, 3), (1e-9, 1), (0.0, 1), (0.6, 1), (0.9001, 3)]
)
def test_top_p_keeps_the_smallest_set_that_reaches_p(top_p, kept, dtype):
    probs = next_distribution(np.log([0.6, 0.3, 0.1]).astype(dtype), top_p=top_p).probs
    assert np.count_nonzero(probs) == kept
    assert probs.sum() == pytest.approx(1)


def test_top_p_sees_the_mass_that_top_k_renormalised():
    probs = next_distribution(np.log([0.2, 0.5, 0.3]), top_k=2, top_p=0.6).probs
    assert probs.tolist() == [0, 1, 0]


@pytest.mark.parametrize("temperature", [0, 1e-320])
def test_a_cold_distribution_is_greedy(temperature):
    assert next_distribution([-2, -1, -3], temperature=temperature).probs.tolist() == [0, 1, 0]


def test_top_k_keeps_exactly_k_among_ties():
    assert next_distribution(np.zeros(4), top_k=2).probs.tolist() == [0.5, 0.5, 0, 0]


def test_the_filters_agree_with_transformers_logits_processors():
    import torch
    from transformers import TemperatureLogitsWarper, TopKLogitsWarper, TopPLogitsWarper

    generator = np.random.default_rng(0)
    for temperature, top_k, top_p in itertools.product(
        [0.5, 1.0, 1.7], [1, 40, 60_000], [0.3, 0.95, 1.0]
    ):
        logits = generator.normal(scale=3, size=50_000) + 20
        logits[generator.integers(0, 50_000, 500)] = -np.inf
        scores = torch.tensor(logits[None])
        for warper in (
            TemperatureLogitsWarper(temperature),
            TopKLogitsWarper(top_k),
            TopPLogitsWarper(top_p),
        ):
            scores = warper(None, scores)
        ours = next_distribution(logits, temperature=temperature, top_k=top_k, top_p=top_p)
        np.testing.assert_allclose(ours.probs, scores.softmax(-1)[0].numpy(), rtol=1e-9)


@pytest.mark.parametrize(("min_p", "penalty"), [(0.05, 1.0), (0.0, 1.3), (0.2, 2.5), (1.0, 0.8)])
def test_min_p_and_the_penalty_agree_with_transformers_logits_processors(min_p, penalty):
    import torch
    import transformers

    generator = np.random.default_rng(0)
    logits = generator.normal(scale=3, size=2000) - 8  # some above 0, and most below
    previous = [*np.argsort(-logits)[:20:2].tolist() * 2, 5, 6]
    processors = transformers.LogitsProcessorList(
        [
            transformers.RepetitionPenaltyLogitsProcessor(penalty),
            transformers.TemperatureLogitsWarper(1.4),
            transformers.TopPLogitsWarper(0.95),
            transformers.MinPLogitsWarper(min_p),
        ]
    )
    expected = processors(torch.tensor([previous]), torch.tensor(logits[None])).softmax(-1)[0]
    ours = next_distribution(
        logits,
        temperature=1.4,
        top_p=0.95,
        min_p=min_p,
        repetition_penalty=penalty,
        previous=previous,
    )
    np.testing.assert_allclose(ours.probs, expected.numpy(), rtol=1e-9)


def test_entropy_is_in_bits():
    assert entropy(np.array([0.25, 0.25, 0.5, 0.0])) == 1.5


@pytest.mark.parametrize(
    ("row", "options", "cause"),
    [
        ([0.0], {"temperature": -1}, "temperature"),
        ([0.0], {"temperature": float("nan")}, "temperature"),
        ([0.0], {"top_k": -1}, "top_k"),
        ([0.0], {"top_p": 1.1}, "Top-p"),
        ([0.0], {"min_p": 1.1}, "Min-p"),
        ([0.0], {"repetition_penalty": 0}, "repetition penalty"),
        ([0.0], {"repetition_penalty": 2, "previous": [1]}, "id 1"),
        ([], {}, "empty"),
        ([[0.0]], {}, "one row"),
        ([-np.inf], {}, "probability 0"),
    ],
)
def test_bad_input_is_named(row, options, cause):
    with pytest.raises(UserError, match=cause):
        next_distribution(row, **options)
