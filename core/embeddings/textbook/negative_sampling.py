"""Word2vec's training loop with negative sampling. The tests hold the compiled trainer to it."""

from collections.abc import Callable, Sequence

import numpy as np

from ...arrays import Floats


def sigmoid(scores: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-scores)))


def sgd_step(
    inputs: Floats, outputs: Floats, rows: list[int], true: int, noise: list[int], rate: float
) -> float:
    """One step on L = −log σ(u_true · h) − Σ log σ(−u_noise · h). Returns L."""
    words = [true, *(word for word in noise if word != true)]
    labels = np.array([1] + [0] * (len(words) - 1))

    h = inputs[rows].mean(axis=0)  # (d,)
    u = outputs[words]  # (1 + K, d)
    probabilities = sigmoid(u @ h)  # for each word: is it the true one?
    errors = probabilities - labels  # ∂L/∂(u · h)

    np.subtract.at(outputs, words, rate * np.outer(errors, h))
    # As in word2vec, each averaged row takes the whole of ∂L/∂h, not 1 / len(rows) of it.
    np.subtract.at(inputs, rows, rate * errors @ u)
    return float(-np.log(probabilities[0]) - np.log(1 - probabilities[1:]).sum())


def train_on_sentence(
    inputs: Floats,
    outputs: Floats,
    sentence: Sequence[int],
    *,
    cbow: bool,
    window: int,
    rate: float,
    rows_of: Callable[[int], list[int]],  # a word's own row; for fastText, its n-grams' rows too
    draw_noise: Callable[[], list[int]],  # K words, drawn in proportion to count ** 0.75
) -> float:
    """Slide the window along a sentence of word ids. Returns the summed loss."""
    loss = 0.0
    for place, centre in enumerate(sentence):
        context = [word for at, word in enumerate(sentence) if 0 < abs(at - place) <= window]
        if cbow:  # the context predicts the centre
            rows = [row for word in context for row in rows_of(word)]
            loss += sgd_step(inputs, outputs, rows, centre, draw_noise(), rate)
        else:  # skip-gram and fastText: the centre predicts each context word
            for word in context:
                loss += sgd_step(inputs, outputs, rows_of(centre), word, draw_noise(), rate)
    return loss
