"""The keys and values of attention for every prefix seen so far, shared in a trie.

A token's keys and values depend only on the tokens before it, so all the prefixes of a search
tree share those of their common trunk, and extending one costs a single position.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

from ...arrays import Floats
from ..row_cache import Prefix

MAX_BATCH_POSITIONS = 1024  # bounds the memory of one forward pass

# (new tokens, past states or None, mask over past and new) -> (last logits, new states)
# States have the shape (layers, 2 for keys and values, batch, heads, positions, head size).
Forward = Callable[[Tensor, Tensor | None, Tensor], tuple[Tensor, Tensor]]


@dataclass
class _Node:
    state: Tensor  # of the token that leads here: (layers, 2, heads, head size)
    children: dict[int, _Node] = field(default_factory=dict)


class PrefixStates:
    """Not locked: it is only called by a RowCache, which is."""

    def __init__(self, budget_bytes: int) -> None:
        self._budget_bytes = budget_bytes
        self._roots: dict[int, _Node] = {}
        self.nbytes = 0

    @torch.inference_mode()
    def rows(self, forward: Forward, prefixes: list[Prefix]) -> list[Floats]:
        """The logits after each prefix. A level of a beam search is one forward pass."""
        pasts = {prefix: self._known(prefix[:-1]) for prefix in prefixes}
        by_new_tokens: dict[int, list[Prefix]] = defaultdict(list)
        for prefix, past in pasts.items():
            by_new_tokens[len(prefix) - len(past)].append(prefix)
        rows: dict[Prefix, Floats] = {}
        for group in by_new_tokens.values():
            size = max(1, MAX_BATCH_POSITIONS // max(map(len, group)))
            for start in range(0, len(group), size):
                batch = group[start : start + size]
                computed = self._extend(forward, batch, [pasts[prefix] for prefix in batch])
                rows.update(zip(batch, computed, strict=True))
        if self.nbytes > self._budget_bytes:
            self._forget_all_but(prefixes)
        return [rows[prefix] for prefix in prefixes]

    def _known(self, prefix: Prefix) -> list[Tensor]:
        """The states of as many leading tokens as the trie holds."""
        states, children = [], self._roots
        for token in prefix:
            if token not in children:
                break
            states.append(children[token].state)
            children = children[token].children
        return states

    def _extend(
        self, forward: Forward, batch: Sequence[Prefix], pasts: Sequence[list[Tensor]]
    ) -> Floats:
        tokens = torch.tensor([prefix[len(p) :] for prefix, p in zip(batch, pasts, strict=True)])
        longest = max(map(len, pasts))
        # Shorter pasts are padded on the left, and the mask hides the padding.
        padding = torch.tensor([[longest - len(past)] for past in pasts])
        mask = (torch.arange(longest + tokens.shape[1]) >= padding).long()
        logits, states = forward(tokens, _stack(pasts, longest) if longest else None, mask)
        for prefix, past, new in zip(batch, pasts, states.unbind(2), strict=True):
            self._remember(prefix, [*past, *new.unbind(3)])
        return logits.numpy()

    def _remember(self, prefix: Prefix, states: list[Tensor]) -> None:
        children = self._roots
        for token, state in zip(prefix, states, strict=True):
            if token not in children:
                children[token] = _Node(state.clone(memory_format=torch.contiguous_format))
                self.nbytes += state.nbytes
            children = children[token].children

    def _forget_all_but(self, prefixes: list[Prefix]) -> None:
        """Start afresh from the live beams, or else each would have to read the prompt again."""
        live = {prefix: self._known(prefix) for prefix in prefixes}
        self._roots, self.nbytes = {}, 0
        for prefix, states in live.items():
            self._remember(prefix, states)
        if self.nbytes > self._budget_bytes:
            self._roots, self.nbytes = {}, 0


def _stack(pasts: Sequence[list[Tensor]], longest: int) -> Tensor:
    blank = torch.zeros_like(max(pasts, key=len)[0])
    states = [state for past in pasts for state in [blank] * (longest - len(past)) + past]
    return torch.stack(states).view(len(pasts), longest, *blank.shape).permute(2, 3, 0, 4, 1, 5)
