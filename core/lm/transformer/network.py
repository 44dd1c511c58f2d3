"""A small causal transformer: embedding, blocks of attention and feed-forward, output layer.

Weights are drawn from the generator that is passed in. Torch's own layers would draw from
the global one, which all visitors share.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .settings import FEED_FORWARD, Shape

EMBEDDING_SPREAD = 0.05
ROTARY_BASE = 100.0  # the slowest rotation takes some hundreds of positions; contexts are short


class Block(nn.Module):
    """x + attention(x), then x + feed_forward(x). It starts as the identity."""

    def __init__(self, shape: Shape, generator: torch.Generator) -> None:
        super().__init__()
        width, hidden, spread = shape.width, FEED_FORWARD * shape.width, 0.5 / shape.width**0.5
        self.heads = shape.heads
        self.attention_norm = nn.LayerNorm(width, bias=False)
        self.query_key_value = _random(3 * width, width, spread, generator)
        self.attention_out = nn.Parameter(torch.zeros(width, width))
        self.feed_forward_norm = nn.LayerNorm(width, bias=False)
        self.expand = _random(hidden, width, spread, generator)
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
        self.embedding = _random(vocabulary_size, shape.width, EMBEDDING_SPREAD, generator)
        self.blocks = nn.ModuleList(Block(shape, generator) for _ in range(shape.layers))
        self.final_norm = nn.LayerNorm(shape.width, bias=False)
        # With equal signs, an untrained tied model would score the token it just read highest.
        self.final_norm.weight.data[::2] = -1
        # Drawn either way, so that a tied and an untied run go on to draw the same batches.
        separate = _random(vocabulary_size, shape.width, EMBEDDING_SPREAD, generator)
        self.output = self.embedding if shape.tied else separate
        self.output_bias = nn.Parameter(torch.zeros(vocabulary_size))
        self.rotations = _rotations(shape)

    def forward(self, tokens: Tensor) -> Tensor:
        """(batch, length) ids -> (batch, length, vocabulary) logits of each next token."""
        return self.logits(self.read(tokens))

    def read(self, tokens: Tensor) -> Tensor:
        """(batch, length) ids -> (batch, length, width): what each position knows of its past."""
        x = functional.layer_norm(functional.embedding(tokens, self.embedding), [self.shape.width])
        for block in self.blocks:
            x = block(x, self.rotations[: tokens.shape[1]])
        return x

    def logits(self, x: Tensor) -> Tensor:
        """Score every token by its row of `output`, which is the embedding itself if tied."""
        return functional.linear(self.final_norm(x), self.output, self.output_bias)

    def loss(self, windows: Tensor) -> Tensor:
        """Mean cross-entropy, in nats, of each token of each window given those before it."""
        logits = self(windows[:, :-1])
        return functional.cross_entropy(logits.flatten(0, 1), windows[:, 1:].flatten())


def _random(rows: int, columns: int, spread: float, generator: torch.Generator) -> nn.Parameter:
    return nn.Parameter(torch.randn(rows, columns, generator=generator) * spread)


def _rotations(shape: Shape) -> Tensor:
    """Rotary positions, as unit complex numbers: (context, query/key/value, 1, pairs).

    Turning queries and keys by an angle proportional to their position makes their dot product
    depend on their distance alone. Values are not turned.
    """
    pairs = shape.width // shape.heads // 2
    angles = torch.arange(shape.context)[:, None] * ROTARY_BASE ** (-torch.arange(pairs) / pairs)
    angles = torch.stack([angles, angles, torch.zeros_like(angles)], dim=1)[:, :, None]
    return torch.polar(torch.ones_like(angles), angles)
