"""What a trained transformer's embedding holds, and which of its rows one step changes."""

from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch

from ...arrays import Bools, Floats
from ...embeddings import WordVectors
from ..held_out import hold_out
from .batches import Batches
from .model import TransformerModel
from .training import sampled_softmax_loss


@dataclass(frozen=True, eq=False, repr=False)
class RowGradients:
    """One batch's gradient on the embedding, by token id."""

    sizes: Floats  # the largest absolute entry of the row's gradient
    seen: Bools  # whether the token was among the batch's inputs

    @property
    def touched(self) -> int:
        return int(np.count_nonzero(self.sizes))

    def __repr__(self) -> str:
        return f"RowGradients({self.touched:,} of {len(self.sizes):,} rows)"


def row_gradients(model: TransformerModel) -> RowGradients:
    """A look-up reaches only the rows it read. A softmax reaches every row that it scores."""
    network = deepcopy(model.network)  # a gradient is written into the network, which is shared
    training = hold_out(model.stream, model.tokenizer).training
    batch = Batches(training, model.context, model.recipe.seed)[0]
    (gradient,) = torch.autograd.grad(sampled_softmax_loss(network, batch), network.embedding)
    seen = np.bincount(batch.inputs.flatten(), minlength=len(gradient)) > 0
    return RowGradients(gradient.abs().amax(1).numpy(), seen)


def token_vectors(model: TransformerModel) -> WordVectors:
    """The embedding's rows, as the word map takes them."""
    rows = model.network.weights()["embedding"]
    return WordVectors.by_frequency(model.stream.vocabulary, rows, model.stream.counts)
