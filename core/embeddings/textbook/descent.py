"""Gradient descent, one window at a time, with every number kept."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from ...arrays import Floats
from .model import (
    WordModel,
    draw_negatives,
    negative_sampling_loss,
    softmax_loss,
)
from .records import Example, Method, Run, Step, Weights, weights_over
from .toy import Toy, Window


def example_of(window: Window, method: Method) -> Example:
    """CBOW predicts the centre from its context. Skip-gram predicts the context from its centre."""
    if method == "cbow":
        return Example(rows=window.context, average=True, targets=(window.centre,))
    return Example(rows=(window.centre,), average=False, targets=window.context)


def forward(model: WordModel, example: Example) -> tuple[Tensor, Tensor, Tensor]:
    """The hidden vector, the scores and the loss."""
    hidden, scores = model(torch.tensor(example.rows), example.average)
    targets = torch.tensor(example.targets)
    if example.negatives is None:
        return hidden, scores, softmax_loss(scores, targets)
    negatives = torch.tensor(example.negatives, dtype=torch.long)
    return hidden, scores, negative_sampling_loss(scores, targets, negatives)


def take_step(model: WordModel, window: Window, example: Example, rate: float) -> Step:
    """Forward, backward, update."""
    before = _weights(model)
    hidden, scores, loss = forward(model, example)
    scores.retain_grad()
    loss.backward()
    gradient = Weights(as_array(model.lookup.weight.grad), as_array(model.output.weight.grad))
    model.descend(rate)

    probabilities = scores.softmax(dim=0) if example.negatives is None else scores.sigmoid()
    return Step(
        window=window,
        example=example,
        before=before,
        hidden=as_array(hidden),
        scores=as_array(scores),
        probabilities=as_array(probabilities),
        loss=loss.item(),
        score_gradient=as_array(scores.grad),
        gradient=gradient,
        after=_weights(model),
        loss_after=forward(model, example)[2].item(),
    )


def slide(
    toy: Toy,
    *,
    method: Method,
    start: int = 0,
    radius: int = 2,
    steps: int = 100,
    negatives: int = 0,
    dim: int = 2,
    rate: float = 0.2,
    seed: int = 0,
) -> Run:
    """Slide the window on from place `start`, round and round the text, with a step at each word.

    With no negatives the loss is the full softmax. A seed gives both methods the same weights.
    """
    generator = torch.Generator().manual_seed(seed)
    model = WordModel.random(len(toy.words), len(toy.words), dim, generator)
    counts = torch.tensor(toy.ids).bincount()
    windows = toy.windows(radius)
    examples = [example_of(window, method) for window in windows]

    taken = []
    for index in range(start, start + steps):
        place = index % len(windows)
        example = examples[place]
        if negatives:
            drawn = draw_negatives(counts, torch.tensor(example.targets), negatives, generator)
            example = replace(example, negatives=tuple(drawn.tolist()))
        taken.append(take_step(model, windows[place], example, rate))
    return Run(method, toy, rate, tuple(taken), _text_losses(weights_over(taken), examples))


def _text_losses(history: list[Weights], examples: list[Example]) -> Floats:
    """One window's loss jumps about as the window moves. This is the mean over all of them."""
    inputs = torch.from_numpy(np.stack([weights.inputs for weights in history]))  # (T, V, d)
    outputs = torch.from_numpy(np.stack([weights.outputs for weights in history]))
    losses = []
    for example in examples:
        hidden = inputs[:, list(example.rows)].mean(dim=1)  # skip-gram's one row is its own mean
        log_probs = torch.einsum("tvd,td->tv", outputs, hidden).log_softmax(dim=1)
        losses.append(-log_probs[:, list(example.targets)])
    return as_array(torch.cat(losses, dim=1).mean(dim=1))


def _weights(model: WordModel) -> Weights:
    return Weights(as_array(model.lookup.weight), as_array(model.output.weight))


def as_array(tensor: Tensor | None) -> Floats:
    """A read-only copy, which later updates leave alone."""
    assert tensor is not None
    array: Floats = tensor.detach().numpy().copy()
    array.flags.writeable = False
    return array
