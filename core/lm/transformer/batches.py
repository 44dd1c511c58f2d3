"""What one training step learns from. It follows from the seed and the step's number alone."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ...arrays import Ids, Longs
from ...corpus.stream import TokenStream
from .settings import BATCH

DRAWN_TOKENS = 384  # scored in each step, beside those that the batch has to predict


@dataclass(frozen=True, eq=False)
class Batch:
    inputs: Tensor  # (windows, length) token ids
    candidates: Tensor  # the ids of the tokens that are scored
    targets: Tensor  # (windows × length): each next token's place among the candidates
    log_chances: Tensor  # for each candidate, of being one


def between_ends(stream: TokenStream) -> Ids:
    """The stream's ids, with the end token before, between and after its sentences."""
    return np.insert(stream.ids, stream.bounds, len(stream.vocabulary))


class Batches:
    """Each epoch cuts the text into windows at a new offset, and reads them in a new order."""

    def __init__(self, stream: TokenStream, context: int, seed: int) -> None:
        self._ids, self._seed = between_ends(stream), seed
        self._length = min(context, len(self._ids) // 2)
        self._windows = len(self._ids) // self._length - 1  # so many fit at any offset
        self._size = min(BATCH, self._windows)
        self._epoch: tuple[int, Longs] | None = None
        self.counts = np.bincount(self._ids)
        self._drawn_share = min(DRAWN_TOKENS / len(self.counts), 1.0)
        not_a_target = (1 - self.counts / len(self._ids)) ** (self._size * self._length)
        self._log_chances = np.log1p(-not_a_target * (1 - self._drawn_share)).astype(np.float32)

    def __getitem__(self, step: int) -> Batch:
        epoch, number = divmod(step, self._windows // self._size)
        starts = self._starts(epoch)[number * self._size :][: self._size]
        windows = self._ids[starts[:, None] + np.arange(self._length + 1)].astype(np.int64)
        generator = np.random.default_rng([self._seed, epoch, 1 + number])
        is_candidate = generator.random(len(self.counts)) < self._drawn_share
        is_candidate[windows[:, 1:]] = True
        candidates = np.flatnonzero(is_candidate)
        targets = candidates.searchsorted(windows[:, 1:].ravel())
        columns = windows[:, :-1], candidates, targets, self._log_chances[candidates]
        return Batch(*map(torch.from_numpy, columns))

    def _starts(self, epoch: int) -> Longs:
        if self._epoch is None or self._epoch[0] != epoch:
            generator = np.random.default_rng([self._seed, epoch, 0])
            offset = generator.integers(self._length)
            self._epoch = epoch, offset + self._length * generator.permutation(self._windows)
        return self._epoch[1]
