"""The network that CBOW, skip-gram and fastText share, and its two losses."""

from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional


class WordModel(nn.Module):
    """W holds the input vectors v, one a row. U holds the output vectors u, one a word."""

    def __init__(self, input_vectors: Tensor, output_vectors: Tensor) -> None:
        super().__init__()
        words, dim = output_vectors.shape
        # Built round given weights: torch's own initialisers draw from a generator all runs share.
        self.lookup = nn.Embedding.from_pretrained(input_vectors, freeze=False)
        self.output = nn.Linear(dim, words, bias=False, device="meta")
        self.output.weight = nn.Parameter(output_vectors)

    @classmethod
    def random(cls, rows: int, words: int, dim: int, generator: torch.Generator) -> Self:
        """Weights drawn evenly from -1 to 1: large enough to read at two decimals."""
        input_vectors = torch.empty(rows, dim).uniform_(-1, 1, generator=generator)
        output_vectors = torch.empty(words, dim).uniform_(-1, 1, generator=generator)
        return cls(input_vectors, output_vectors)

    def forward(self, rows: Tensor, average: bool) -> tuple[Tensor, Tensor]:
        """The hidden vector h and every word's score u·h."""
        vectors = self.lookup(rows)  # (..., rows, d)
        hidden = vectors.mean(dim=-2) if average else vectors.sum(dim=-2)  # (..., d)
        return hidden, self.output(hidden)  # (..., V)

    @torch.no_grad()
    def descend(self, rate: float) -> None:
        """Move every weight against its gradient, then forget the gradient."""
        for weight in self.parameters():
            assert weight.grad is not None
            weight.sub_(rate * weight.grad)
        self.zero_grad()


def softmax_loss(scores: Tensor, targets: Tensor) -> Tensor:
    """-log ∏ softmax(scores)[target]: every word in the vocabulary takes part."""
    return functional.cross_entropy(scores.expand(len(targets), -1), targets, reduction="sum")


def negative_sampling_loss(scores: Tensor, targets: Tensor, negatives: Tensor) -> Tensor:
    """-log ∏ σ(score[target]) ∏ σ(-score[negative]): no other word takes part."""
    real = functional.logsigmoid(scores[targets]).sum()
    noise = functional.logsigmoid(-scores[negatives]).sum()
    return -(real + noise)


def draw_negatives(
    counts: Tensor, targets: Tensor, wanted: int, generator: torch.Generator
) -> Tensor:
    """Different words that are not targets, drawn in proportion to count^0.75."""
    weights = counts.float().pow(0.75).index_fill(0, targets, 0.0)
    possible = min(wanted, int(weights.count_nonzero()))
    if possible == 0:
        return targets[:0]
    return torch.multinomial(weights, possible, generator=generator)
