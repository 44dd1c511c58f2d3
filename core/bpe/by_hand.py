"""Merges chosen by a learner, made on the trainer's own ledger."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..errors import UserError
from .alphabet import Unit
from .merging import merge_pair
from .pair_table import UNBOOKED, Ledger
from .tokenizer import Tokenizer
from .training import open_ledger


class Pair(NamedTuple):
    left: int
    right: int
    times: int


class Turn(NamedTuple):
    chosen: Pair
    best: Pair  # what BPE would have chosen in the same position


@dataclass(frozen=True)
class HandMade:
    tokenizer: Tokenizer
    turns: tuple[Turn, ...]
    size: int  # the text's length in tokens now
    candidates: tuple[Pair, ...]  # every pair that is left, BPE's choice first


def merge_by_hand(
    text: str, choices: Sequence[tuple[int, int]], *, unit: Unit = "char"
) -> HandMade:
    """Make the chosen (left id, right id) merges in order, on a small text."""
    alphabet, _, ledger, size = open_ledger(text, unit, len(choices), floor=1)
    turns = []
    for rank, choice in enumerate(choices):
        candidates = _candidates(ledger)
        chosen = next((pair for pair in candidates if pair[:2] == tuple(choice)), None)
        if chosen is None:
            raise UserError(
                "Choice {number} joins two tokens that are not neighbours in this text. "
                "Start again.",
                number=rank + 1,
            )
        turns.append(Turn(chosen, next(iter(candidates))))
        size -= merge_pair(ledger, candidates[chosen], len(alphabet) + rank)
    tokenizer = Tokenizer(alphabet, np.array(choices, np.int32).reshape(-1, 2))
    return HandMade(tokenizer, tuple(turns), size, tuple(_candidates(ledger)))


def _candidates(ledger: Ledger) -> dict[Pair, int]:
    """Each pair that occurs, best first, with its number in the ledger."""
    pairs = ledger.pairs[: ledger.used[0]]
    ranking = np.lexsort((pairs["right"], pairs["left"], -pairs["count"]))
    ranking = ranking[(pairs["count"][ranking] > 0) & (ranking != UNBOOKED)]
    rows = pairs[["left", "right", "count"]][ranking].tolist()
    return {Pair(*row): number for row, number in zip(rows, ranking.tolist(), strict=True)}
