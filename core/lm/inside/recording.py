"""Watches a network's own forward pass, so that what is shown is what predicts.

Our transformer and transformers' models both call torch's `scaled_dot_product_attention`, and both
normalise the running vectors before each half of a layer. Those are the two places to watch.
"""

import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.overrides import TorchFunctionMode

from ...errors import UserError
from .record import ForwardPass, Head


@dataclass(frozen=True, eq=False)
class Anatomy:
    """Where to find the parts of a causal transformer."""

    forward: Callable[[Tensor], Tensor]  # (1, T) ids -> (1, T, vocabulary) logits
    embedding: Tensor
    norms: Sequence[nn.Module]  # two for each layer, and the final one
    output: Callable[[Tensor], Tensor]  # vectors -> logits, the final norm included
    hidden_width: int
    rotary_angles: Tensor | None


@torch.no_grad()
def record(
    anatomy: Anatomy, ids: Sequence[int], heads_off: Collection[Head], *, lens: bool
) -> ForwardPass:
    """lens: also give the output layer the vectors of each earlier layer (the "logit lens")."""
    tokens = torch.tensor([ids])
    with _inputs_of(anatomy.norms) as states, _WatchedAttention(heads_off) as watched:
        logits = anatomy.forward(tokens)[0]
    if len(states) != 2 * len(watched.layers) + 1:
        raise UserError("This model's layers are of a kind that cannot be shown. Pick another.")
    queries, keys, values, scores, mixed, is_off = map(
        torch.stack, zip(*watched.layers, strict=True)
    )
    is_later = torch.ones(len(ids), len(ids), dtype=torch.bool).triu(1)
    early = [anatomy.output(state).softmax(-1).max(-1) for state in states[:-1:2] if lens]
    best = [*early, logits.softmax(-1).max(-1)]
    return ForwardPass(
        embeddings=anatomy.embedding[tokens[0]].numpy(),
        states=torch.stack(states).numpy(),
        queries=queries.numpy(),
        keys=keys.numpy(),
        values=values.numpy(),
        scores=scores.numpy(),
        attention=scores.masked_fill(is_later, -torch.inf).softmax(-1).numpy(),
        mixed=mixed.numpy(),
        is_off=is_off.numpy(),
        guesses=torch.stack([each.indices for each in best]).numpy(),
        guess_probs=torch.stack([each.values for each in best]).numpy(),
        logits=logits.numpy(),
        log_probs=logits.log_softmax(-1).numpy(),
        hidden_width=anatomy.hidden_width,
        rotary_angles=None if anatomy.rotary_angles is None else anatomy.rotary_angles.numpy(),
    )


@contextmanager
def _inputs_of(modules: Sequence[nn.Module]) -> Iterator[list[Tensor]]:
    """What these modules are given, in this thread only: other visitors share the network."""
    inputs: list[Tensor] = []
    thread = threading.get_ident()

    def keep(module: nn.Module, arguments: tuple[Tensor, ...]) -> None:
        if threading.get_ident() == thread:
            inputs.append(arguments[0][0])

    with ExitStack() as hooks:
        for module in modules:
            hooks.enter_context(module.register_forward_pre_hook(keep))
        yield inputs


class _WatchedAttention(TorchFunctionMode):
    """Notes each call of attention in this thread, and zeroes the heads that are off."""

    def __init__(self, heads_off: Collection[Head]) -> None:
        self.heads_off = heads_off
        self.layers: list[tuple[Tensor, ...]] = []

    def __torch_function__(
        self, func: Any, types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        options = kwargs or {}
        result = func(*args, **options)
        if func is not functional.scaled_dot_product_attention:
            return result
        queries, keys, values = (tensor[0] for tensor in args[:3])
        heads, _, size = queries.shape
        # In grouped-query attention, several heads share their keys and values.
        keys, values = (it.repeat_interleave(heads // len(it), dim=0) for it in (keys, values))
        scores = queries @ keys.mT * (options.get("scale") or size**-0.5)
        is_off = torch.tensor([(len(self.layers), head) in self.heads_off for head in range(heads)])
        self.layers.append((queries, keys, values, scores, result[0], is_off))
        return result.masked_fill(is_off[:, None, None], 0)
