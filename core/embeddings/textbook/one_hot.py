"""From one-hot vectors, which are all equally unlike, to learned ones, which are not."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ...arrays import Floats
from .descent import as_array
from .model import WordModel
from .records import Learning, cosines
from .toy import Toy

FRAMES = 60
STEPS_PER_FRAME = 4
RATE = 1.0


def embed(words: Tensor, matrix: Tensor) -> Tensor:
    """one-hot × W. Each product keeps one row of W, so `nn.Embedding` just fetches that row."""
    one_hot = functional.one_hot(words, len(matrix)).float()  # (n, V)
    return one_hot @ matrix  # (n, V) × (V, d) = (n, d)


def learn_vectors(toy: Toy, *, radius: int = 2, dim: int = 4, seed: int = 0) -> Learning:
    """Train skip-gram on all the text's (centre, context) pairs at once. Frame 0 is untrained."""
    size = len(toy.words)
    model = WordModel.random(size, size, dim, torch.Generator().manual_seed(seed))
    pairs = torch.tensor([(at.centre, word) for at in toy.windows(radius) for word in at.context])

    frames, losses = [], []
    for step in range(FRAMES * STEPS_PER_FRAME + 1):
        _, scores = model(pairs[:, :1], average=False)
        loss = functional.cross_entropy(scores, pairs[:, 1])
        if step % STEPS_PER_FRAME == 0:
            frames.append(as_array(embed(torch.arange(size), model.lookup.weight)))
            losses.append(loss.item())
        loss.backward()
        model.descend(RATE)

    order = _similar_together(cosines(frames[-1]))
    return Learning(
        words=tuple(toy.words[word] for word in order),
        one_hot=np.eye(size, dtype=np.float32),
        vectors=np.stack(frames)[:, order],
        losses=np.array(losses, dtype=np.float32),
        steps_per_frame=STEPS_PER_FRAME,
    )


def _similar_together(similarity: Floats) -> list[int]:
    """The first word, then always the most similar one left: a heatmap's blocks then show."""
    order, left = [0], list(range(1, len(similarity)))
    while left:
        order.append(left.pop(int(similarity[order[-1], left].argmax())))
    return order
