"""Merges chosen by a learner, made on the trainer's own table of pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Longs
from ..errors import UserError
from .alphabet import Unit
from .merge_loop import merge_pair
from .pair_table import UNTRACKED, PairTable
from .tokenizer import Tokenizer
from .training import start_training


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
    alphabet, _, table, size = start_training(text, unit, len(choices), min_count=1)
    turns = []
    for rank, (left, right) in enumerate(choices):
        pairs = table.pairs[: table.used[0]]
        ranking = _ranking(table)
        chosen = ranking[(pairs["left"][ranking] == left) & (pairs["right"][ranking] == right)]
        if not len(chosen):
            raise UserError(
                "Choice {number} joins two tokens that are not neighbours in this text. "
                "Start again.",
                number=rank + 1,
            )
        turns.append(Turn(_pair(table, chosen[0]), _pair(table, ranking[0])))
        size -= merge_pair(table, int(chosen[0]), len(alphabet) + rank)
    tokenizer = Tokenizer(alphabet, np.array(choices, np.int32).reshape(-1, 2))
    candidates = tuple(_pair(table, number) for number in _ranking(table))
    return HandMade(tokenizer, tuple(turns), size, candidates)


def _ranking(table: PairTable) -> Longs:
    """The numbers of the pairs that occur, best first."""
    pairs = table.pairs[: table.used[0]]
    live = np.flatnonzero(pairs["count"] > 0)
    live = live[live != UNTRACKED]
    order = np.lexsort((pairs["right"][live], pairs["left"][live], -pairs["count"][live]))
    ranking: Longs = live[order]
    return ranking


def _pair(table: PairTable, number: int) -> Pair:
    return Pair(*table.pairs[number].tolist()[:3])
