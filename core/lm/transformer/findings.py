"""What a trained transformer is asked: where its gradient goes, how well it compresses text."""

import math
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch

from ...arrays import Bools, Floats
from ...corpus.stream import TokenStream
from ...embeddings import WordVectors
from ...progress import OnProgress, Progress, keep_going
from ..held_out import hold_out
from ..ngram import bits_per_character, train_ngram
from .settings import NGRAM_ORDERS, Recipe
from .text import TransformerModel, between_ends
from .training import draw_windows, total_nats


@dataclass(frozen=True, eq=False)
class RowGradients:
    """One batch's gradient on the embedding, by token id."""

    sizes: Floats  # the largest absolute entry of the row's gradient
    seen: Bools  # whether the token was among the batch's inputs

    @property
    def touched(self) -> int:
        return int(np.count_nonzero(self.sizes))


def row_gradients(model: TransformerModel, stream: TokenStream, recipe: Recipe) -> RowGradients:
    """A look-up reaches only the rows it read. A softmax reaches every row that it scores."""
    network = deepcopy(model.network)  # a gradient is written into the network, which is shared
    generator = torch.Generator().manual_seed(recipe.seed)
    ids = between_ends(hold_out(stream).training)
    windows = draw_windows(ids, network.shape.context, recipe.batch, generator)
    (gradient,) = torch.autograd.grad(network.loss(windows), network.embedding)
    seen = np.bincount(windows[:, :-1].flatten(), minlength=len(gradient)) > 0
    return RowGradients(gradient.abs().amax(1).numpy(), seen)


@dataclass(frozen=True)
class Contest:
    """Bits per character on the same held-out tokens, sentence ends included."""

    transformer: float
    ngrams: dict[int, float]  # by order
    characters: int
    stopped: bool = False

    @property
    def best_order(self) -> int:
        return min(self.ngrams, key=self.ngrams.__getitem__)


def against_ngrams(
    model: TransformerModel, stream: TokenStream, *, on_progress: OnProgress = keep_going
) -> Contest:
    """Count n-grams on the text that the transformer trained on, and test both on the rest."""
    split = hold_out(stream)
    characters = len(model.decode(split.held_out.ids.tolist()))
    bits = total_nats(model.network, between_ends(split.held_out)) / math.log(2) / characters
    ngrams = {}
    for order in NGRAM_ORDERS:
        ngrams[order] = bits_per_character(
            train_ngram(split.training, order=order), split.held_out, characters
        )
        if on_progress(Progress(len(ngrams) / len(NGRAM_ORDERS))):
            break
    return Contest(bits, ngrams, characters, stopped=len(ngrams) < len(NGRAM_ORDERS))


def token_vectors(model: TransformerModel, stream: TokenStream) -> WordVectors:
    """The embedding's rows, as the word map takes them."""
    rows = model.network.embedding.detach().numpy()
    return WordVectors.by_frequency(stream.vocabulary, rows, stream.counts)
