"""Language modelling as a task: what a model reads, and what it writes next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import Floats
from ..decoding import Hypothesis, LanguageModel, greedy
from ..decoding.scores import best_first
from ..lm.healing import heal
from ..lm.model import TextModel
from .encoders import check_length
from .records import SHOWN_DIMENSIONS, Reading, Writing

if TYPE_CHECKING:
    from ..lm.pretrained import CausalModel
    from ..lm.transformer.model import TransformerModel

FIRST_CHOICES = 5
CONTINUATION_STEPS = 12

# (model, prompt ids) -> the last layer's vectors, (n, d), of as many last tokens as it reads
type Reader = Callable[[Any, list[int]], Floats]


def continue_text(model: TextModel, prompt: str, reader: Reader | None = None) -> Writing:
    """The next-token distribution, and greedy's continuation. A model that counts has no reader."""
    healed, ids = heal(model, prompt)
    if not ids:  # the whole prompt is the start of one token, and the diagram needs a token to read
        healed, ids = model, model.encode(prompt)
    check_length(len(ids))
    vectors = reader(model, ids) if reader else np.empty((len(ids), 0), np.float32)
    reading = reading_of(model, ids[-len(vectors) :], vectors)
    path = greedy(healed, ids, CONTINUATION_STEPS).best
    return replace(writing_of(model, healed, reading, ids, path), prompt=prompt)


def pretrained_vectors(model: CausalModel, ids: list[int]) -> Floats:
    import torch

    vectors: Floats = model.model.base_model(torch.tensor([ids])).last_hidden_state[0].numpy()
    return vectors


def transformer_vectors(model: TransformerModel, ids: list[int]) -> Floats:
    import torch

    window = [model.end_id, *ids][-model.network.shape.context :]  # the end token opens a prompt
    with torch.inference_mode():
        vectors: Floats = model.network.read(torch.tensor([window]))[0].numpy()
    return vectors[-len(ids) :]


def reading_of(model: TextModel, ids: Sequence[int], vectors: Floats) -> Reading:
    shown = vectors[:, :SHOWN_DIMENSIONS].copy()
    return Reading(tuple(map(model.label, ids)), tuple(ids), shown, vectors.shape[1])


def writing_of(
    model: TextModel, searched: LanguageModel, reading: Reading, prompt: list[int], path: Hypothesis
) -> Writing:
    probabilities = np.exp(np.asarray(searched.log_probs([prompt])[0], np.float64))
    choices = tuple(
        (model.label(int(token)), float(probabilities[token]))
        for token in best_first(probabilities, FIRST_CHOICES)
        if probabilities[token] > 0
    )
    tokens, text = tuple(map(model.label, path.tokens)), model.decode([*prompt, *path.tokens])
    return Writing(reading, len(probabilities), choices, tokens, path.step_log_probs, text)
