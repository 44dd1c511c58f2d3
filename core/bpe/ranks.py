"""A hash table from a pair of tokens to the rank of its merge."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Ids, Longs
from ..compiled import compiled_inline
from ..corpus.scanner_table import scatter
from .pair_table import ID_BITS

NONE = -1  # no rank, no token, no neighbour, or an empty slot
ID_MASK = (1 << ID_BITS) - 1


class Ranks(NamedTuple):
    slots: Longs  # open-addressed; each holds a left id, a right id and a rank
    # A Bloom filter with two bits a pair. Most pairs have no merge, and a clear bit says so from
    # an array that is small enough to stay in the CPU's cache.
    bloom: Longs
    first_token: int  # the merge of rank r makes token `first_token + r`


def rank_table(pairs: Ids, first_token: int) -> Ranks:
    slots = np.full(4 << len(pairs).bit_length(), NONE, np.int64)
    ranks = Ranks(slots, np.zeros(max(len(slots) // 16, 1), np.int64), first_token)
    _fill(ranks, pairs)
    return ranks


@compiled_inline
def rank_of(ranks: Ranks, pair: int) -> int:
    """The rank of `left << ID_BITS | right`, or NONE."""
    word, bits = _bits_of(ranks, pair)
    if ranks.bloom[word] & bits != bits:
        return NONE
    entry: int = ranks.slots[find_slot(ranks.slots, pair)]
    return NONE if entry == NONE else entry & ID_MASK


@compiled_inline
def find_slot(slots: Longs, key: int) -> Any:
    """The slot that holds `key << ID_BITS | value`, or the empty one where it belongs."""
    slot = first_slot(slots, key)
    while slots[slot] >> ID_BITS != key and slots[slot] != NONE:
        slot = np.uint32(slot + 1 & len(slots) - 1)
    return slot


@compiled_inline
def first_slot(slots: Longs, key: int) -> Any:
    """Unsigned, like other hot indices here: Numba checks a signed index for being negative."""
    return np.uint32(scatter(key) >> 36 & len(slots) - 1)


@compiled_inline
def _bits_of(ranks: Ranks, pair: int) -> tuple[Any, int]:
    scattered = scatter(pair) >> 36
    word = np.uint32(scattered >> 6 & len(ranks.bloom) - 1)
    return word, 1 << (scattered & 63) | 1 << (scattered >> 22 & 63)


@compiled_inline
def _fill(ranks: Ranks, pairs: Ids) -> None:
    for rank in range(len(pairs)):
        pair = pairs[rank, 0] << ID_BITS | pairs[rank, 1]
        ranks.slots[find_slot(ranks.slots, pair)] = pair << ID_BITS | rank
        word, bits = _bits_of(ranks, pair)
        ranks.bloom[word] |= bits
