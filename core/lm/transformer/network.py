"""A small causal transformer: embedding, blocks of attention and feed-forward, output layer.

Weights are drawn from the generator that is passed in. Torch's own layers would draw from
the global one, which all visitors share.
"""

from collections.abc import Iterable, Mapping
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...arrays import Floats
from ..inside.recording import Anatomy
from .settings import FEED_FORWARD, HEAD_SIZE, ROTARY_BASE, Shape

EMBEDDING_STD = 0.05
ROTARY_ANGLES = ROTARY_BASE ** (-torch.arange(0, HEAD_SIZE, 2) / HEAD_SIZE)  # radians a position


class Block(nn.Module):
    """x + attention(x), then x + feed_forward(x). It starts as the identity."""

    def __init__(self, shape: Shape, generator: torch.Generator) -> None:
        super().__init__()
        width, hidden, std = shape.width, FEED_FORWARD * shape.width, 0.5 / shape.width**0.5
        self.heads = shape.heads
        self.attention_norm = nn.LayerNorm(width, bias=False)
        self.query_key_value = _random(3 * width, width, std, generator)
        self.attention_out = nn.Parameter(torch.zeros(width, width))
        self.feed_forward_norm = nn.LayerNorm(width, bias=False)
        self.expand = _random(hidden, width, std, generator)
        self.contract = nn.Parameter(torch.zeros(width, hidden))

    def forward(self, x: Tensor, rotations: Tensor) -> Tensor:
        x = x + self.attend(self.attention_norm(x), rotations)
        hidden = functional.linear(self.feed_forward_norm(x), self.expand).relu()
        return x + functional.linear(hidden * hidden, self.contract)

    def attend(self, x: Tensor, rotations: Tensor) -> Tensor:
        """Each position takes a weighted mean of the values at and before it."""
        batch, length, width = x.shape
        pairs = functional.linear(x, self.query_key_value).view(batch, length, 3, self.heads, -1, 2)
        turned = torch.view_as_real(torch.view_as_complex(pairs) * rotations)
        query, key, value = turned.flatten(-2).permute(2, 0, 3, 1, 4)  # (batch, heads, length, ·)
        mixed = functional.scaled_dot_product_attention(query, key, value, is_causal=True)
        mixed = mixed.transpose(1, 2).reshape(batch, length, width)
        return functional.linear(mixed, self.attention_out)


class Transformer(nn.Module):
    def __init__(self, shape: Shape, vocabulary_size: int, generator: torch.Generator) -> None:
        super().__init__()
        self.shape = shape
        self.embedding = _random(vocabulary_size, shape.width, EMBEDDING_STD, generator)
        self.blocks = nn.ModuleList(Block(shape, generator) for _ in range(shape.layers))
        self.final_norm = nn.LayerNorm(shape.width, bias=False)
        # A row's dot product with itself is large, so an untrained tied model would predict the
        # token that it just read. Flipping every other sign cancels that product.
        self.final_norm.weight.data[::2] = -1
        self.output = self.embedding
        if not shape.tied:
            self.output = _random(vocabulary_size, shape.width, EMBEDDING_STD, generator)
        self.output_bias = nn.Parameter(torch.zeros(vocabulary_size))
        self.rotations = _rotations(shape)

    def forward(self, tokens: Tensor) -> Tensor:
        """(batch, length) ids -> (batch, length, vocabulary) logits of each next token."""
        return self.logits(self.read(tokens))

    def read(self, tokens: Tensor) -> Tensor:
        """(batch, length) ids -> (batch, length, width) vectors, after the last block."""
        x = functional.layer_norm(functional.embedding(tokens, self.embedding), [self.shape.width])
        for block in self.blocks:
            x = block(x, self.rotations[: tokens.shape[1]])
        return x

    def logits(self, x: Tensor) -> Tensor:
        """Score every token by its row of `output`, which is the embedding itself if tied."""
        return functional.linear(self.final_norm(x), self.output, self.output_bias)

    def weights(self) -> dict[str, Floats]:
        """By the names of `Shape.weight_shapes`. They share the network's memory."""
        return {name: weight.detach().numpy() for name, weight in self.named_parameters()}

    @classmethod
    def of(cls, shape: Shape, weights: Mapping[str, Floats]) -> Transformer:
        network = cls(shape, len(weights["embedding"]), torch.Generator())
        for name, weight in network.weights().items():
            weight[:] = weights[name]
        return network

    def anatomy(self) -> Anatomy:
        blocks = cast(Iterable[Block], self.blocks)
        norms = [norm for it in blocks for norm in (it.attention_norm, it.feed_forward_norm)]
        return Anatomy(
            forward=self,
            embedding=self.embedding,
            norms=[*norms, self.final_norm],
            output=self.logits,
            hidden_width=FEED_FORWARD * self.shape.width,
            rotary_angles=ROTARY_ANGLES,
        )


def _random(rows: int, columns: int, std: float, generator: torch.Generator) -> nn.Parameter:
    return nn.Parameter(torch.randn(rows, columns, generator=generator) * std)


def _rotations(shape: Shape) -> Tensor:
    """Rotary positions, as unit complex numbers: (context, query/key/value, 1, pairs).

    Turning queries and keys by an angle proportional to their position makes their dot product
    depend on their distance alone. Values are not turned.
    """
    angles = torch.arange(shape.context)[:, None] * ROTARY_ANGLES
    angles = torch.stack([angles, angles, torch.zeros_like(angles)], dim=1)[:, :, None]
    return torch.polar(torch.ones_like(angles), angles)
