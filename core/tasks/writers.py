"""The two tasks that write: translation and language modelling."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import Floats
from ..decoding import Hypothesis, greedy
from ..decoding.comparison import Comparison, compare_with_greedy
from ..decoding.scores import best_first
from ..hub import Loaded
from ..lm.model import TextModel
from ..progress import OnProgress, keep_going
from .encoders import check_length
from .records import SHOWN_DIMENSIONS, Reading, Writing

if TYPE_CHECKING:
    from ..lm.pretrained import CausalModel, Translator
    from ..lm.transformer.model import TransformerModel

FIRST_CHOICES = 5
CONTINUATION_STEPS = 12

# (model, prompt ids) -> the last layer's vectors, (n, d), of as many last tokens as it reads
Reader = Callable[[Any, list[int]], Floats]


@dataclass(frozen=True, eq=False)
class Translation:
    writing: Writing
    search: Comparison

    @property
    def stopped(self) -> bool:
        return self.search.stopped


def translator_for(loaded: Loaded, text: str, language: str) -> Translator:
    """T5 is told its task in words. It was trained on German, French and Romanian."""
    from ..lm.pretrained import Translator

    check_length(len(loaded.tokenizer.tokenize(text.strip())))
    return Translator(loaded, f"translate English to {language}: {text.strip()}")


def translate(
    translator: Translator, *, width: int = 3, on_progress: OnProgress = keep_going
) -> Translation:
    """Given its source, a translator is a language model, so our own beam search decodes it."""
    source = translator.source_ids
    steps = 2 * len(source) + 10  # T5 cuts other languages into more pieces than English
    search = compare_with_greedy(translator, [], steps, width=width, on_progress=on_progress)
    reading = _reading(translator, source, translator.source_vectors[0].numpy())
    return Translation(_writing(translator, reading, [], search.beam.best), search)


def continue_text(model: TextModel, prompt_ids: list[int], reader: Reader | None) -> Writing:
    """The next-token distribution, and greedy's continuation. A model that counts has no reader."""
    check_length(len(prompt_ids))
    no_vectors = np.empty((len(prompt_ids), 0), np.float32)
    vectors = reader(model, prompt_ids) if reader else no_vectors
    reading = _reading(model, prompt_ids[-len(vectors) :], vectors)
    return _writing(model, reading, prompt_ids, greedy(model, prompt_ids, CONTINUATION_STEPS).best)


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


def _reading(model: TextModel, ids: Sequence[int], vectors: Floats) -> Reading:
    shown = vectors[:, :SHOWN_DIMENSIONS].copy()
    return Reading(tuple(map(model.label, ids)), tuple(ids), shown, vectors.shape[1])


def _writing(model: TextModel, reading: Reading, prompt: list[int], path: Hypothesis) -> Writing:
    probabilities = np.exp(model.log_probs([prompt])[0].astype(np.float64))
    choices = tuple(
        (model.label(int(token)), float(probabilities[token]))
        for token in best_first(probabilities, FIRST_CHOICES)
        if probabilities[token] > 0
    )
    tokens, text = tuple(map(model.label, path.tokens)), model.decode([*prompt, *path.tokens])
    return Writing(reading, len(probabilities), choices, tokens, path.step_log_probs, text)
