"""The training loop: take a batch, predict each next token, descend, and keep the best weights."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...arrays import Floats
from ...corpus.stream import TokenStream
from ...embeddings import Options, train_on_stream
from ...errors import UserError
from ...progress import OnProgress, Progress, keep_going
from .batches import Batch, Batches
from .network import EMBEDDING_STD, Transformer
from .optimizer import Moments, descend
from .record import Check, best_check
from .settings import Recipe, Shape

WORD2VEC_TOKENS = 1_000_000  # of a longer text, word2vec reads only the start


@dataclass(frozen=True, eq=False)
class History:
    """What training has given so far."""

    best: Transformer  # at the check with the lowest validation loss
    checks: tuple[Check, ...]
    checkpoints: Mapping[int, Mapping[str, Floats]]  # early weights by step, in 16 bits

    def after(self, check: Check, network: Transformer) -> History:
        checks = (*self.checks, check)
        best = deepcopy(network) if best_check(checks) is check else self.best
        return History(best, checks, self.checkpoints)

    def with_checkpoint(self, step: int, network: Transformer) -> History:
        halves = {name: weight.astype(np.float16) for name, weight in network.weights().items()}
        early: dict[int, Any] = {**self.checkpoints, step: halves}
        return History(self.best, self.checks, early)


@dataclass(frozen=True, eq=False)
class Run:
    """All that is needed to go on exactly where training ended."""

    history: History
    step: int
    last: Transformer
    moments: Moments


Measure = Callable[[int, Transformer], Check]


def untrained(text: TokenStream, shape: Shape, recipe: Recipe, measure: Measure) -> Run:
    """A network that knows how frequent each token is and, from word2vec, which are alike."""
    counts = np.append(text.counts, text.sentence_count)
    network = Transformer(shape, len(counts), torch.Generator().manual_seed(recipe.seed))
    weights = network.weights()
    weights["output_bias"][:] = np.log1p(counts) - np.log1p(counts).mean()
    if recipe.start == "word2vec":
        # A text with one distinct token, or one token a sentence, has no word vectors.
        with suppress(UserError):
            _copy_word_vectors(text, weights["embedding"], recipe.seed)
    history = History(network, (measure(0, network),), {}).with_checkpoint(0, network)
    return Run(history, 0, network, Moments.zeros(network))


def train(
    run: Run,
    batches: Batches,
    recipe: Recipe,
    measure: Measure,
    *,
    on_progress: OnProgress = keep_going,
) -> Run:
    """Take a run on to the recipe's last step. Stopping and going on changes no weight."""
    network, moments = deepcopy(run.last), deepcopy(run.moments)  # others may be reading `run`
    history, step = run.history, run.step
    while step < recipe.total_steps:
        loss = sampled_softmax_loss(network, batches[step])
        loss.backward()
        descend(network, moments, recipe, step)
        step += 1
        if recipe.is_checkpoint(step):
            history = history.with_checkpoint(step, network)
        if recipe.is_check(step):
            history = history.after(measure(step, network), network)
        if on_progress(Progress(step / recipe.total_steps, loss.item(), history)):
            break
    return Run(history, step, network, moments)


def sampled_softmax_loss(network: Transformer, batch: Batch) -> Tensor:
    """Cross-entropy in nats, over the batch's candidates in place of the whole vocabulary.

    A token that is a candidate one time in five has to stand for five such tokens, so the log of
    that chance is taken from its logit.
    """
    vectors = network.final_norm(network.read(batch.inputs)).flatten(0, 1)
    rows = functional.embedding(batch.candidates, network.output)
    bias = network.output_bias[batch.candidates] - batch.log_chances
    return functional.cross_entropy(functional.linear(vectors, rows, bias), batch.targets)


def _copy_word_vectors(text: TokenStream, embedding: Floats, seed: int) -> None:
    """CBOW with a narrow window groups tokens that can take each other's place."""
    bounds = np.unique(text.bounds.clip(max=WORD2VEC_TOKENS))
    start = TokenStream(text.vocabulary, text.ids[:WORD2VEC_TOKENS], bounds)
    width = embedding.shape[1]
    options = Options(
        method="cbow", dim=width, window=2, negatives=5, min_count=1, epochs=5, seed=seed
    )
    trained = train_on_stream(start, options)
    centred = trained.vectors - trained.vectors.mean(axis=0)
    ids = {label: token for token, label in enumerate(text.vocabulary)}
    embedding[[ids[word] for word in trained.words]] = centred * (EMBEDDING_STD / centred.std())
