import numpy as np
import pytest
import torch

from core.embeddings.textbook.descent import slide
from core.embeddings.textbook.examples import SENTENCES
from core.embeddings.textbook.model import draw_negatives
from core.embeddings.textbook.toy import read_toy

FAMILY = read_toy(SENTENCES["family"].text)
METHODS = ["cbow", "skipgram"]


def lit(matrix):
    return set(np.flatnonzero(np.abs(matrix).sum(axis=1)).tolist())


def by_hand(step):
    """The loss and both gradients from the formulas, with no autograd."""
    example, w, u = step.example, step.before.inputs, step.before.outputs
    share = 1 / len(example.rows) if example.average else 1
    hidden = share * sum(w[row] for row in example.rows)
    scores = (u @ hidden).astype(float)
    wanted = np.bincount(example.targets, minlength=len(u))
    if example.negatives is None:
        p = np.exp(scores) / np.exp(scores).sum()
        loss, error = -(wanted * np.log(p)).sum(), wanted.sum() * p - wanted
    else:
        p = 1 / (1 + np.exp(-scores))
        noise = np.isin(np.arange(len(u)), example.negatives)
        loss = -(wanted * np.log(p) + noise * np.log(1 - p)).sum()
        error = wanted * (p - 1) + noise * p
    uses = np.bincount(example.rows, minlength=len(w))
    return loss, error, np.outer(share * uses, error @ u), np.outer(error, hidden)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("negatives", [0, 3])
@pytest.mark.parametrize("text", [SENTENCES["family"].text, "to be or not to be", "a b"])
def test_every_recorded_number_follows_the_formulas(method, negatives, text):
    run = slide(read_toy(text), method=method, negatives=negatives, steps=12, rate=0.1, seed=4)
    for step in run.steps:
        loss, error, w_gradient, u_gradient = by_hand(step)
        assert step.loss == pytest.approx(loss, abs=1e-5)
        assert -np.log(step.factors).sum() == pytest.approx(loss, abs=1e-5)
        np.testing.assert_allclose(step.score_gradient, error, atol=1e-5)
        np.testing.assert_allclose(step.gradient.inputs, w_gradient, atol=1e-5)
        np.testing.assert_allclose(step.gradient.outputs, u_gradient, atol=1e-5)
        moved = step.before.inputs - 0.1 * w_gradient
        np.testing.assert_allclose(step.after.inputs, moved, atol=1e-5)
        assert step.loss_after < step.loss


def test_skipgram_predicts_four_context_words_from_loves():
    toy = read_toy(SENTENCES["son"].text)
    step = slide(toy, method="skipgram", start=2, steps=1).steps[0]
    assert [toy.words[word] for word in step.example.targets] == ["the", "man", "his", "son"]
    assert lit(step.gradient.inputs) == {toy.words.index("loves")}


def test_cbow_predicts_natural_from_the_average_of_its_context():
    toy = read_toy(SENTENCES["language"].text)
    step = slide(toy, method="cbow", start=2, steps=1).steps[0]
    assert [toy.words[word] for word in step.example.targets] == ["natural"]
    np.testing.assert_allclose(step.hidden, step.before.inputs[[0, 1, 3, 4]].mean(axis=0), 1e-5)
    assert lit(step.gradient.inputs) == {0, 1, 3, 4}


@pytest.mark.parametrize("method", METHODS)
def test_softmax_touches_every_output_row_and_negative_sampling_only_a_few(method):
    full = slide(FAMILY, method=method, start=2, steps=1).steps[0]
    sampled = slide(FAMILY, method=method, start=2, steps=1, negatives=2).steps[0]
    assert len(lit(full.gradient.outputs)) == len(FAMILY.words)
    assert lit(sampled.gradient.outputs) == set(sampled.example.scored)
    assert len(sampled.example.scored) == len(sampled.example.targets) + 2
    np.testing.assert_array_equal(full.before.inputs, sampled.before.inputs)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("negatives", [0, 2])
def test_a_hundred_steps_lower_the_loss_on_the_whole_text(method, negatives):
    losses = slide(FAMILY, method=method, negatives=negatives).text_losses
    assert len(losses) == 101
    assert losses[-1] < 0.85 * losses[0]


def test_the_text_loss_is_the_mean_over_all_windows():
    run = slide(FAMILY, method="skipgram", steps=len(FAMILY.ids), rate=0.0)
    predicted = sum(len(step.example.targets) for step in run.steps)
    assert run.text_losses[0] == pytest.approx(sum(s.loss for s in run.steps) / predicted, 1e-5)


def test_only_the_seed_decides_a_run():
    state = torch.get_rng_state()
    first, again, other = (
        slide(FAMILY, method="cbow", negatives=2, steps=5, seed=seed) for seed in (1, 1, 2)
    )
    assert torch.equal(state, torch.get_rng_state())
    np.testing.assert_array_equal(first.text_losses, again.text_losses)
    assert not np.array_equal(first.text_losses, other.text_losses)


def test_negatives_follow_the_counts_to_the_three_quarters_and_are_never_targets():
    generator = torch.Generator().manual_seed(0)
    counts, targets = torch.tensor([100, 16, 1]), torch.tensor([0])
    drawn = [draw_negatives(counts, targets, 1, generator).item() for _ in range(3000)]
    assert np.bincount(drawn) / 3000 == pytest.approx([0, 8 / 9, 1 / 9], abs=0.02)
