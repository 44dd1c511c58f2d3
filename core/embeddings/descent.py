"""Gradient descent with negative sampling, for all three methods, compiled.

textbook/negative_sampling.py is the same algorithm in plain NumPy: read that first. Each method
averages some input rows into a hidden vector, uses it to tell a true word from noise words, and
adds the resulting step to every row that was averaged.

    method      averages                   predicts
    CBOW        the context words          the centre word
    skip-gram   the centre word            each context word
    fastText    the centre word's pieces   each context word
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ids
from ..compiled import compiled_inline, compiled_math
from ..intrinsics import prefetch
from .simd import SIMD_WIDTH, broadcast, horizontal_sum, load, store

MAX_SCORE = 8  # beyond this score the sigmoid is taken as flat
SIGMOID_SLOTS = 4096
SIGMOID = np.float32(1) / (
    1 + np.exp(-np.linspace(-MAX_SCORE, MAX_SCORE, SIGMOID_SLOTS, dtype=np.float32))
)
LOOK_AHEAD = 8  # examples between asking memory for a row and using it
HIDDEN, STEP = 0, 1  # the rows of Scratch.vectors


class Batch(NamedTuple):
    """Examples as row numbers of one table, which holds input and output vectors alike."""

    inputs: Ids  # the pieces of every word in turn: one a word, but for fastText
    starts: Ids  # word i is inputs[starts[i] : starts[i + 1]]
    outputs: Ids  # by word
    first: Ids  # word i's window is first[i] up to last[i]
    last: Ids
    noise: Ids  # word i reads its noise rows from noise[i * stride] on
    stride: int


class Scratch(NamedTuple):
    vectors: Floats  # the hidden vector, and the step that it has taken so far
    targets: Ids  # the true word's row, then the noise words'
    errors: Floats  # by target: first its score, then rate × (label − probability)


@compiled_inline
def sigmoid(score: np.float32) -> np.float32:
    slot = (score + np.float32(MAX_SCORE)) * np.float32(SIGMOID_SLOTS / (2 * MAX_SCORE))
    slot = min(max(slot, np.float32(0)), np.float32(SIGMOID_SLOTS - 1))
    return np.float32(SIGMOID[int(slot) & (SIGMOID_SLOTS - 1)])


@compiled_inline
def average(table: Floats, rows: Ids, first: int, last: int, skip: int, vectors: Floats) -> None:
    """Start an example: hidden = the mean of table[rows[first:last]], without position `skip`."""
    share = broadcast(np.float32(1) / np.float32(last - first - (skip >= 0)))
    for column in range(0, vectors.shape[1], SIMD_WIDTH):
        summed = broadcast(0)
        for i in range(first, last):
            if i != skip:
                summed += load(table, rows[i], column)
        store(vectors, HIDDEN, column, summed * share)
        store(vectors, STEP, column, broadcast(0))


@compiled_inline
def score(table: Floats, targets: Ids, vectors: Floats, scores: Floats) -> None:
    """Each target's dot product with the hidden vector. Three at once share its loads."""
    last = len(targets) - 1
    for t in range(0, len(targets), 3):
        u, v = min(t + 1, last), min(t + 2, last)
        first = second = third = broadcast(0)
        for column in range(0, vectors.shape[1], SIMD_WIDTH):
            hidden = load(vectors, HIDDEN, column)
            first += hidden * load(table, targets[t], column)
            second += hidden * load(table, targets[u], column)
            third += hidden * load(table, targets[v], column)
        scores[t], scores[u] = horizontal_sum(first), horizontal_sum(second)
        scores[v] = horizontal_sum(third)


@compiled_inline
def predict(table: Floats, scratch: Scratch, rate: np.float32) -> float:
    """One step on loss = −log σ(u_true · h) − Σ log σ(−u_noise · h). Returns exp(−loss)."""
    vectors, targets, errors = scratch
    score(table, targets, vectors, errors)
    likelihood = 1.0
    for t in range(len(targets)):
        counts = np.float32(t == 0 or targets[t] != targets[0])  # the true word is never noise
        error = counts * (np.float32(t == 0) - sigmoid(errors[t]))
        errors[t] = rate * error
        likelihood *= 1.0 - float(abs(error))

    for column in range(0, vectors.shape[1], SIMD_WIDTH):
        hidden = load(vectors, HIDDEN, column)
        step = broadcast(0)
        for t in range(len(targets)):
            output, weight = load(table, targets[t], column), broadcast(errors[t])
            step += weight * output
            store(table, targets[t], column, output + weight * hidden)
        store(vectors, HIDDEN, column, hidden + step)
        store(vectors, STEP, column, load(vectors, STEP, column) + step)
    return likelihood


@compiled_inline
def update_inputs(
    table: Floats, rows: Ids, first: int, last: int, skip: int, vectors: Floats
) -> None:
    """End an example: each averaged row takes the whole step, so their mean moves by it too."""
    for i in range(first, last):
        if i != skip:
            row = rows[i]
            for column in range(0, vectors.shape[1], SIMD_WIDTH):
                store(table, row, column, load(table, row, column) + load(vectors, STEP, column))


@compiled_inline
def prefetch_row(table: Floats, row: int, width: int) -> None:
    for column in range(0, width, SIMD_WIDTH):
        prefetch(table[row], column)


@compiled_math
def descend(
    table: Floats, batch: Batch, scratch: Scratch, cbow: bool, rate: np.float32
) -> tuple[float, int]:
    """Learn from every word of the batch. Returns the summed loss and the predictions made."""
    negatives, width = len(scratch.targets) - 1, scratch.vectors.shape[1]
    loss, likelihood, predictions = 0.0, 1.0, 0
    for centre in range(len(batch.outputs)):
        first, last = batch.first[centre], batch.last[centre]
        noise = centre * batch.stride
        soon = min(centre + LOOK_AHEAD, len(batch.outputs) - 1)
        prefetch_row(table, batch.inputs[batch.starts[soon]], width)
        prefetch_row(table, batch.outputs[soon], width)
        for n in range(soon * batch.stride, (soon + 1) * batch.stride):
            prefetch_row(table, batch.noise[n], width)

        if cbow:
            start, end, skip = first, last, centre
            first, last = centre, centre + 1
        else:
            start, end, skip = batch.starts[centre], batch.starts[centre + 1], -1
        average(table, batch.inputs, start, end, skip, scratch.vectors)
        for word in range(first, last):
            if cbow or word != centre:
                scratch.targets[0] = batch.outputs[word]
                for n in range(negatives):
                    scratch.targets[1 + n] = batch.noise[noise + n]
                noise += negatives
                likelihood *= predict(table, scratch, rate)
                predictions += 1
                if likelihood < 1e-150:  # a logarithm is slow: take one for many predictions
                    loss, likelihood = loss - math.log(likelihood), 1.0
        update_inputs(table, batch.inputs, start, end, skip, scratch.vectors)
    return loss - math.log(likelihood), predictions
