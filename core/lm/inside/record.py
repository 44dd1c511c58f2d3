"""The numbers of one forward pass. T counts tokens, L layers and H heads."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Longs

Head = tuple[int, int]  # (layer, head)


@dataclass(frozen=True, eq=False, repr=False)
class ForwardPass:
    embeddings: Floats  # (T, width): the rows that were looked up
    states: Floats  # (2L + 1, T, width): entering layer 1, then after each half of each layer
    queries: Floats  # (L, H, T, head size), after any rotation
    keys: Floats
    values: Floats
    scores: Floats  # (L, H, T, T): query · key, scaled, before the mask
    attention: Floats  # (L, H, T, T): after the mask and the softmax
    mixed: Floats  # (L, H, T, head size): the weighted sum of the values
    is_off: Bools  # (L, H)
    # (L + 1, T): the likeliest next token if the model ended after so many layers.
    # A pass that is only there for comparison has the last row alone.
    guesses: Longs
    guess_probs: Floats
    logits: Floats  # (T, vocabulary)
    log_probs: Floats
    hidden_width: int  # of the feed-forward layer
    rotary_angles: Floats | None  # radians a position, by pair; None if positions are added

    def __repr__(self) -> str:
        layers, heads, tokens, _ = self.attention.shape
        return f"ForwardPass({tokens} tokens, {layers} layers of {heads} heads)"


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    """One sentence, read at each checkpoint."""

    ids: tuple[int, ...]
    tokens: tuple[str, ...]
    left_out: int  # tokens past the limit
    passes: tuple[ForwardPass, ...]

    @property
    def last(self) -> ForwardPass:
        return self.passes[-1]

    @property
    def surprise(self) -> Floats:
        """(checkpoints, T - 1): -log₂ of the probability of each token but the first."""
        before = np.arange(len(self.ids) - 1)
        nats = np.array([-each.log_probs[before, list(self.ids[1:])] for each in self.passes])
        bits: Floats = (nats / np.log(2)).astype(np.float32)
        return bits

    def vectors(self, place: int) -> Floats:
        """(checkpoints, 2L + 2, width): one token's embedding, and then each of its states."""
        return np.array([[it.embeddings[place], *it.states[:, place]] for it in self.passes])

    def __repr__(self) -> str:
        return f"Reading({len(self.ids)} tokens)"


@dataclass(frozen=True, eq=False, repr=False)
class Inside:
    steps: tuple[int | None, ...]  # of training, at each checkpoint
    reading: Reading
    with_all_heads: Reading  # `reading` itself, unless a head is off
    other: Reading | None
    label: Callable[[int], str]

    @property
    def shared_tokens(self) -> dict[int, int]:
        """For each place whose token is also in the other sentence, its last place there.

        Tokens with which both sentences begin are left out: they have read the same so far.
        """
        if self.other is None:
            return {}
        here, there = self.reading.ids, self.other.ids
        last = {token: place for place, token in enumerate(there)}
        return {
            place: last[token]
            for place, token in enumerate(here)
            if token in last and here[:place] != there[: last[token]]
        }

    def cosines(self, place: int) -> Floats:
        """(checkpoints, 2L + 2): a shared token's two vectors, from the embedding on."""
        assert self.other is not None
        a, b = self.reading.vectors(place), self.other.vectors(self.shared_tokens[place])
        lengths = np.linalg.norm(a, axis=-1) * np.linalg.norm(b, axis=-1)
        cosines: Floats = (a * b).sum(-1) / np.maximum(lengths, 1e-20)
        return cosines

    def __repr__(self) -> str:
        return f"Inside({self.reading.last!r})"
