import numpy as np
import pytest
import torch
from torch.nn.functional import logsigmoid

from core.embeddings.descent import Batch, Scratch, descend
from core.embeddings.lanes import padded_rows

RATE = 0.1
NOISE = [10, 11, 12, 13, 14, 15]


def ids(values):
    return np.array(values, np.int32)


def random_table(dim, seed):
    table = padded_rows(20, dim)
    table[:, :dim] = np.random.default_rng(seed).normal(size=(20, dim)) / dim**0.25
    return table


def compiled_steps(table, pieces, windows, *, cbow, noise=NOISE):
    """Word i has input rows pieces[i] and output row i. Every word reads the same noise."""
    starts = np.cumsum([0, *map(len, pieces)])
    first, last = zip(*windows, strict=True)
    outputs = range(len(pieces))
    inputs = np.concatenate(pieces)
    batch = Batch(*map(ids, (inputs, starts, outputs, first, last, noise)), 0)
    scratch = Scratch(padded_rows(2, table.shape[1]), ids([0] * 4), np.zeros(4, np.float32))
    return descend(table, batch, scratch, cbow, np.float32(RATE))


def autograd_steps(table, examples):
    """Plain SGD, but an averaged row's gradient is multiplied by the number of rows averaged."""
    weights, total = torch.tensor(table, dtype=torch.float64), 0.0
    for inputs, target, noise in examples:
        weights.requires_grad_()
        hidden = weights[inputs].mean(0)
        loss = -logsigmoid(weights[target] @ hidden) - logsigmoid(-weights[noise] @ hidden).sum()
        [gradient] = torch.autograd.grad(loss, weights)
        gradient[inputs] *= len(inputs)
        weights, total = (weights - RATE * gradient).detach(), total + loss.item()
    return weights.numpy(), total


CASES = {
    "cbow": (
        [[3], [4], [5]],
        [(0, 2), (0, 3), (0, 3)],
        [([4], 0, NOISE[:3]), ([3, 5], 1, NOISE[:3]), ([3, 4], 2, NOISE[:3])],
    ),
    "skipgram": (
        [[3], [4], [5]],
        [(0, 2), (0, 3), (1, 3)],
        [([3], 1, NOISE[:3]), ([4], 0, NOISE[:3]), ([4], 2, NOISE[3:]), ([5], 1, NOISE[:3])],
    ),
    "fasttext": (
        [[3, 6, 7], [4, 7, 8, 9], [5]],
        [(0, 2), (0, 3), (1, 3)],
        [
            ([3, 6, 7], 1, NOISE[:3]),
            ([4, 7, 8, 9], 0, NOISE[:3]),
            ([4, 7, 8, 9], 2, NOISE[3:]),
            ([5], 1, NOISE[:3]),
        ],
    ),
}


@pytest.mark.parametrize("dim", [3, 16, 100])
@pytest.mark.parametrize("method", CASES)
def test_the_compiled_steps_agree_with_autograd(method, dim):
    pieces, windows, examples = CASES[method]
    table = random_table(dim, seed=dim)
    before = table.copy()
    expected, expected_loss = autograd_steps(table, examples)

    loss, predictions = compiled_steps(table, pieces, windows, cbow=method == "cbow")

    assert np.abs(expected - before).max() > 0.02
    np.testing.assert_allclose(table, expected, atol=4e-4)  # the sigmoid comes from a table
    assert loss == pytest.approx(expected_loss, rel=2e-3)
    assert predictions == len(examples)
    assert not table[:, dim:].any()


def test_noise_that_is_the_true_word_is_passed_over():
    table = random_table(16, seed=0)
    expected, _ = autograd_steps(table, [([4], 0, [1, 10]), ([3], 1, [0, 10])])
    compiled_steps(table, [[3], [4]], [(0, 2), (0, 2)], cbow=True, noise=[0, 1, 10])
    np.testing.assert_allclose(table, expected, atol=4e-4)


def test_padded_rows_start_on_cache_lines():
    table = padded_rows(5, 100)
    assert table.shape == (5, 112)
    assert table.ctypes.data % 64 == 0
