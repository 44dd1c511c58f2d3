"""Token healing: continuing a prompt that stops inside what is usually one token.

"It is a tru" ends in tokens that a model has hardly seen, since the corpus writes `truth` as one.
So the prompt is cut back to "It is a", and the next token must begin with "tru".
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..decoding.model import Constrained, LanguageModel
from ..decoding.scores import Scores
from .model import TextModel
from .prompt_tokens import is_unspaced

TOKENS_BACK = 3
# In a script with spaces, a prompt usually ends on a whole word: "She was a" does not mean
# "She was always". It is cut back only if that makes it so many times likelier.
WHOLE_WORD_ODDS = 30.0


class Cut(NamedTuple):
    ids: tuple[int, ...]  # the prompt up to the cut
    rest: bytes  # what the next token must begin with; empty if the prompt is left whole


@dataclass(frozen=True, repr=False)
class Healed(Constrained):
    """After the `length` tokens of the prompt, only `allowed` tokens can follow."""

    length: int
    allowed: tuple[int, ...]

    def log_probs(self, prefixes: Sequence[Sequence[int]]) -> Scores:
        rows, allowed = np.array(self.model.log_probs(prefixes)), list(self.allowed)
        for row, prefix in zip(rows, prefixes, strict=True):
            if len(prefix) == self.length:
                kept = row[allowed] - np.logaddexp.reduce(row[allowed])
                row[:], row[allowed] = -np.inf, np.minimum(kept, 0)
        return rows


def heal(model: TextModel, prompt: str) -> tuple[LanguageModel, list[int]]:
    """The model and the prompt ids to decode with. A model without BPE tokens is left as it is."""
    cut = find_cut(model, prompt)
    return constrain(model, cut), list(cut.ids)


def constrain(model: TextModel, cut: Cut) -> LanguageModel:
    if not cut.rest:
        return model
    return Healed(model, len(cut.ids), tuple(_beginning_with(_spellings(model), cut.rest)))


def find_cut(model: TextModel, prompt: str) -> Cut:
    """The likeliest way for the prompt's last few tokens to be the start of a longer text.

    Each byte of them is a possible cut. Going from left to right, `reached` holds the likeliest
    tokens that spell the text up to each byte, as in the Viterbi algorithm.
    """
    ids, spellings = tuple(model.encode(prompt)), _spellings(model)
    best = Cut(ids, b"")
    start = max(len(ids) - TOKENS_BACK, 0)
    if not (spellings and ids) or model.unknown(prompt[-1]):
        return best
    # The end-of-word symbol spells a space, which was not typed.
    tail = b"".join(spellings[token] for token in ids[start:]).removesuffix(b" ")
    rows = model.log_probs([ids[:end] for end in range(start, len(ids))])
    to_beat = sum(float(row[token]) for row, token in zip(rows, ids[start:], strict=True))
    to_beat += 0.0 if is_unspaced(prompt) else math.log(WHOLE_WORD_ODDS)

    reached = {0: (0.0, ids[:start])}
    for place in range(len(tail)):
        log_prob, head = reached.get(place, (-np.inf, ()))
        if log_prob <= to_beat:  # further tokens can only lower it
            continue
        row, rest = model.log_probs([head])[0], tail[place:]
        longer = [
            it for it in _beginning_with(spellings, rest) if spellings[it].rstrip() != rest.rstrip()
        ]
        if (total := log_prob + np.logaddexp.reduce(row[longer])) > to_beat:
            best, to_beat = Cut(head, rest), total
        for token, spelling in enumerate(spellings):
            if spelling and rest.startswith(spelling):
                further = (log_prob + float(row[token]), (*head, token))
                end = place + len(spelling)
                reached[end] = max(reached.get(end, further), further)
    return best


def _spellings(model: TextModel) -> Sequence[bytes]:
    return getattr(model, "spellings", ())


def _beginning_with(spellings: Sequence[bytes], start: bytes) -> list[int]:
    return [token for token, spelling in enumerate(spellings) if spelling.startswith(start)]
