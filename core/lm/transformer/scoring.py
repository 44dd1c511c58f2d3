"""How surprised a network is by a text, over the whole vocabulary."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from ...arrays import Ids
from ..held_out import Part
from .batches import between_ends
from .network import Transformer

SCORING_TOKENS = 1024  # in one forward pass that needs no gradient


def bits_per_character(network: Transformer, part: Part) -> float:
    return total_nats(network, between_ends(part.stream)) / math.log(2) / max(part.characters, 1)


@torch.no_grad()
def total_nats(network: Transformer, ids: Ids) -> float:
    """The cost of every token but the first, each counted once.

    Windows overlap by half, so that a token is predicted from at least half a context.
    """
    tokens = torch.from_numpy(ids).long()
    length = min(network.shape.context, len(tokens) - 1)
    stride = max(length // 2, 1)
    windows = tokens.unfold(0, length + 1, stride)
    left_over = (len(tokens) - 1 - length) % stride
    nats = _last_nats(network, windows[:1], length)
    if left_over:
        nats += _last_nats(network, tokens[None, -length - 1 :], left_over)
    size = max(SCORING_TOKENS // length, 1)
    for start in range(1, len(windows), size):
        nats += _last_nats(network, windows[start : start + size], stride)
    return nats


def _last_nats(network: Transformer, windows: Tensor, count: int) -> float:
    """The cost of each window's last `count` tokens."""
    logits = network.logits(network.read(windows[:, :-1])[:, -count:])
    targets = windows[:, -count:].flatten()
    return functional.cross_entropy(logits.flatten(0, 1), targets, reduction="sum").item()
