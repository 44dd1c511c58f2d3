"""The heap encoder's tokens, found without making the merges one by one.

A row of tokens is a word's encoding exactly if every two neighbours, encoded on their own, come
out as those two tokens. So take the longest token that the word goes on with, check it against the
one before, and try a shorter one if the check fails. A Chinese word of six bytes then costs one
match in place of five merges.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ids, Longs
from ..compiled import compiled_inline
from ..intrinsics import prefetch
from .pair_table import ID_BITS
from .ranks import ID_MASK, NONE, Ranks, find_slot, first_slot, rank_of

# Symbols. Backtracking is quadratic at worst, so a longer word is left to the heap.
LONGEST_WORD = 128
TOKEN = np.dtype([("left", "u4"), ("right", "u4"), ("length", "u4"), ("node", "i4")], align=True)
AHEAD = 7  # symbols: two Chinese characters as bytes, and the byte that ends the match
NOT_A_TOKEN = 0  # at a node that only leads to tokens; no merge makes id 0


class Trie(NamedTuple):
    """The tokens' spellings. A node's number is its slot, and symbol s is node len(slots) + s."""

    slots: Longs  # open-addressed; each holds a parent node, a symbol and the token spelled so far
    tokens: NDArray[Any]  # by id


def build_trie(ranks: Ranks, pairs: Ids, lengths: Longs) -> Trie:
    first = ranks.first_token
    # A token adds at most its right part's symbols to the path of its left part.
    most_nodes = int(lengths[pairs[lengths[first:] <= LONGEST_WORD, 1]].sum())
    slots = np.full(1 << (3 * most_nodes // 2).bit_length(), NONE, np.int64)
    tokens = np.zeros(len(lengths), TOKEN)
    tokens["left"][first:], tokens["right"][first:] = pairs.T
    tokens["length"], tokens["node"] = lengths, NONE
    tokens["node"][:first] = len(slots) + np.arange(first)
    trie = Trie(slots, tokens)
    _insert_tokens(ranks, trie, np.empty(LONGEST_WORD, np.int64))
    return trie


@compiled_inline
def encode_by_matching(ranks: Ranks, trie: Trie, word: Ids, tokens: Ids) -> int:
    """Write the word's tokens, and return how many there are."""
    count, start, stop = 0, 0, len(word)
    while start < len(word):
        token = _longest_token(trie, word[start:stop])
        end = start + trie.tokens[token].length
        _prefetch_path(trie, word, end)
        if count == 0 or stay_apart(ranks, trie, tokens[count - 1], token, ID_MASK + 1):
            tokens[count] = token
            count, start, stop = count + 1, end, len(word)
            continue
        while trie.tokens[token].length == 1:  # there is no shorter one: take back the last token
            count -= 1
            token = np.uint32(tokens[count])
            start -= trie.tokens[token].length
        stop = start + trie.tokens[token].length - 1
    return count


@compiled_inline
def stay_apart(ranks: Ranks, trie: Trie, left: Any, right: Any, until: int) -> bool:
    """Whether no merge joins parts of two neighbouring tokens before token `until` is made.

    It undoes their merges, the latest first, and looks at each pair that met at their border.
    """
    left, right = np.int64(left), np.int64(right)
    while True:
        rank = rank_of(ranks, left << ID_BITS | right)
        if rank != NONE and ranks.first_token + rank < until:
            return False
        if max(left, right) < ranks.first_token:
            return True
        until = max(left, right + 1)  # + 1: of two equal merges, the left one goes first
        left_part = trie.tokens[np.uint32(left)].right
        right_part = trie.tokens[np.uint32(right)].left
        # Arithmetic in place of a branch, which the CPU would mispredict half of the time.
        left_is_later = (right - left) >> 63  # all ones, or all zeros
        left += (left_part - left) & left_is_later
        right += (right_part - right) & ~left_is_later


@compiled_inline
def _longest_token(trie: Trie, symbols: Ids) -> Any:
    longest = np.int64(symbols[0])
    node = len(trie.slots) + longest
    for at in range(1, len(symbols)):
        slot = find_slot(trie.slots, node << ID_BITS | symbols[np.uint32(at)])
        if trie.slots[slot] == NONE:
            break
        node, token = slot, trie.slots[slot] & ID_MASK
        longest = longest if token == NOT_A_TOKEN else token
    return np.uint32(longest)


@compiled_inline
def _prefetch_path(trie: Trie, word: Ids, start: int) -> None:
    """Fetch the nodes of the next match from memory while this one is being checked."""
    last = len(word) - 1
    node = len(trie.slots) + word[np.uint32(min(start, last))]
    for ahead in range(1, AHEAD):
        node = first_slot(trie.slots, node << ID_BITS | word[np.uint32(min(start + ahead, last))])
        prefetch(trie.slots, node)


@compiled_inline
def _insert_tokens(ranks: Ranks, trie: Trie, spelling: Longs) -> None:
    """Leaves out a token that its own spelling would not be encoded as."""
    for made in range(ranks.first_token, len(trie.tokens)):
        token = trie.tokens[made]
        left, right = trie.tokens[token.left], trie.tokens[token.right]
        if token.length > LONGEST_WORD or NONE in (left.node, right.node):
            continue
        if not stay_apart(ranks, trie, token.left, token.right, made):
            continue
        node = right.node
        for at in range(right.length - 1, 0, -1):  # read the right part's path from its end
            key = trie.slots[node] >> ID_BITS
            node, spelling[at] = key >> ID_BITS, key & ID_MASK
        node, spelling[0] = left.node, node - len(trie.slots)
        for symbol in spelling[: right.length]:
            key = node << ID_BITS | symbol
            node = find_slot(trie.slots, key)
            if trie.slots[node] == NONE:
                trie.slots[node] = key << ID_BITS | NOT_A_TOKEN
        trie.slots[node] |= made
        token.node = node
