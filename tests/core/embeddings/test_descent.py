"""The compiled trainer is held to the textbook one, and that to autograd."""

import numpy as np
import pytest
import torch
from torch.nn.functional import logsigmoid

from core.embeddings.descent import Batch, Scratch, descend
from core.embeddings.simd import padded_rows, staggered_rows
from core.embeddings.textbook.negative_sampling import sgd_step, train_on_sentence

RATE, WORDS, NEGATIVES = 0.1, 12, 3


def ids(values):
    return np.array(values, np.int32)


@pytest.mark.parametrize("rows", [[4], [1, 4, 5]])
def test_the_textbook_step_is_autograds_with_the_whole_gradient_for_each_averaged_row(rows):
    inputs, outputs = np.random.default_rng(0).normal(size=(2, WORDS, 5))
    v, u = (torch.tensor(table, requires_grad=True) for table in (inputs, outputs))
    hidden = v[rows].mean(0)
    expected = -logsigmoid(u[2] @ hidden) - logsigmoid(-u[[7, 9]] @ hidden).sum()
    expected.backward()

    loss = sgd_step(inputs, outputs, rows, 2, [7, 2, 9], RATE)  # 2 is true, and so no noise

    assert loss == pytest.approx(expected.item())
    np.testing.assert_allclose(outputs, (u - RATE * u.grad).detach())
    np.testing.assert_allclose(inputs, (v - RATE * len(rows) * v.grad).detach())


@pytest.mark.parametrize("dim", [3, 32, 100])
@pytest.mark.parametrize("method", ["cbow", "skipgram", "fasttext"])
def test_the_compiled_trainer_equals_the_textbook_one(method, dim):
    rng, window, cbow = np.random.default_rng(dim), 2, method == "cbow"
    table = staggered_rows(3 * WORDS, dim)  # output rows, input rows, n-gram rows
    table[:, :dim] = rng.normal(size=(len(table), dim)) / dim**0.5
    sentence = rng.integers(WORDS, size=20).tolist()
    ngrams = [rng.choice(WORDS, word % 4, replace=False) + 2 * WORDS for word in range(WORDS)]
    rows = [[WORDS + w, *(ngrams[w] if method == "fasttext" else ())] for w in range(WORDS)]
    # Each centre has its own noise: a draw for each word of a full window.
    noise = np.array([[rng.permutation(WORDS)[:NEGATIVES] for _ in range(4)] for _ in sentence])
    places = np.arange(len(sentence))
    first, last = np.maximum(places - window, 0), np.minimum(places + window + 1, len(sentence))
    predictions = np.ones_like(places) if cbow else last - first - 1
    draws = (draw.tolist() for own, n in zip(noise, predictions, strict=True) for draw in own[:n])

    before, expected = table.copy(), table.astype(np.float64)
    expected_loss = train_on_sentence(
        expected,
        expected,
        sentence,
        cbow=cbow,
        window=window,
        rate=RATE,
        rows_of=rows.__getitem__,
        draw_noise=draws.__next__,
    )
    pieces = [rows[word] for word in sentence]
    columns = np.concatenate(pieces), np.cumsum([0, *map(len, pieces)]), sentence, first, last
    batch = Batch(*map(ids, columns), ids(noise.ravel()), noise[0].size)
    scratch = Scratch(padded_rows(2, dim), ids([0] * 4), np.zeros(4, np.float32))
    loss, made = descend(table, batch, scratch, cbow, np.float32(RATE))

    assert np.abs(expected - before).max() > 0.05
    np.testing.assert_allclose(table, expected, atol=1e-3)  # the sigmoid comes from a table
    assert loss == pytest.approx(expected_loss, rel=2e-3)
    assert made == predictions.sum()
    assert not table[:, dim:].any()


def test_padded_rows_start_on_cache_lines():
    table = padded_rows(5, 100)
    assert table.shape == (5, 112)
    assert table.ctypes.data % 64 == 0
