"""The transformer's forward pass as the formula has it: one text, one head at a time.

The tests hold `network.Transformer`, which the app runs, to this.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from ...arrays import Doubles
from .settings import HEAD_SIZE, ROTARY_BASE

Weights = Mapping[str, Doubles]


def forward(tokens: Sequence[int], weights: Weights, layers: int) -> Doubles:
    """T token ids -> (T, vocabulary): at each position, the probability of every next token."""
    x = norm(weights["embedding"][tokens])  # (T, width)
    for layer in range(layers):
        prefix = f"blocks.{layer}."
        block = {name.removeprefix(prefix): weight for name, weight in weights.items()}
        x = x + attention(norm(x) * block["attention_norm.weight"], block)
        x = x + feed_forward(norm(x) * block["feed_forward_norm.weight"], block)
    output = weights.get("output", weights["embedding"])  # tied, there is only the one matrix
    return softmax((norm(x) * weights["final_norm.weight"]) @ output.T + weights["output_bias"])


def attention(x: Doubles, block: Weights) -> Doubles:
    """Each position takes a weighted mean of the values at and before it, once for each head."""
    queries, keys, values = np.split(x @ block["query_key_value"].T, 3, axis=1)
    is_later = np.triu(np.ones((len(x), len(x)), bool), 1)  # the causal mask
    heads = []
    for start in range(0, x.shape[1], HEAD_SIZE):
        head = slice(start, start + HEAD_SIZE)
        scores = rotate(queries[:, head]) @ rotate(keys[:, head]).T / np.sqrt(HEAD_SIZE)
        heads.append(softmax(np.where(is_later, -np.inf, scores)) @ values[:, head])
    return np.hstack(heads) @ block["attention_out"].T


def feed_forward(x: Doubles, block: Weights) -> Doubles:
    """Each position on its own: widen, keep what is positive and square it, narrow again."""
    wide: Doubles = np.maximum(x @ block["expand"].T, 0) ** 2
    return wide @ block["contract"].T


def rotate(x: Doubles) -> Doubles:
    """Rotary positions: row t's pairs of numbers are turned by t times each pair's own angle."""
    pairs = HEAD_SIZE // 2
    angles = np.outer(np.arange(len(x)), ROTARY_BASE ** (-np.arange(pairs) / pairs))
    a, b, cos, sin = x[:, 0::2], x[:, 1::2], np.cos(angles), np.sin(angles)
    return np.stack([a * cos - b * sin, a * sin + b * cos], axis=2).reshape(x.shape)


def norm(x: Doubles) -> Doubles:
    """Layer normalisation: each row gets mean 0 and variance 1."""
    centred: Doubles = x - x.mean(axis=1, keepdims=True)
    return centred / np.sqrt(centred.var(axis=1, keepdims=True) + 1e-5)


def softmax(scores: Doubles) -> Doubles:
    powers: Doubles = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)
