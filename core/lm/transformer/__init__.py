"""A small causal transformer and its trainer.

`settings`, `record`, `baselines`, `storage` and `textbook` load without torch.
"""

from typing import TYPE_CHECKING

from ...bpe import Tokenizer, train_bpe
from ...progress import OnProgress, keep_going
from .settings import Recipe, Shape, Start, suited_steps, suited_width

if TYPE_CHECKING:
    from .model import TransformerModel


def train_language_model(
    text: str,
    *,
    tokenizer: Tokenizer | None = None,
    steps: int | None = None,
    rounds: int = Recipe.rounds,
    layers: int = Shape.layers,
    width: int | None = None,
    context: int = Shape.context,
    tied: bool = Shape.tied,
    start: Start = Recipe.start,
    seed: int = Recipe.seed,
    on_progress: OnProgress = keep_going,
) -> TransformerModel:
    """Train a small transformer on a text's BPE tokens. An option left at None suits the text.

    >>> model = train_language_model("The cat sat on the mat. " * 200, steps=30, width=32)
    >>> model.bits_per_character < model.ngram_bits_per_character[1]
    True
    """
    from .model import train_transformer

    tokenizer = tokenizer or train_bpe(text)
    shape = Shape(layers, suited_width(text) if width is None else width, context, tied)
    recipe = Recipe(suited_steps(text) if steps is None else steps, rounds, start, seed)
    stream = tokenizer.stream(text)
    return train_transformer(stream, tokenizer, shape, recipe, on_progress=on_progress)
