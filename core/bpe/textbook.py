"""BPE as a textbook gives it. The tests hold the compiled trainer and encoder to these functions.

A word is a tuple of token ids. A new token takes the next free id.
"""

import heapq
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

Word = tuple[int, ...]
Pair = tuple[int, int]


def train(words: Mapping[Word, int], symbols: int, merges: int) -> list[Pair]:
    """Learn up to `merges` merges from words and their frequencies.

    >>> h, u, g, p, n = range(5)
    >>> train({(h, u, g): 5, (p, u, g): 5, (p, u, n): 12}, symbols=5, merges=2)
    [(3, 1), (5, 4)]
    """
    learned = []
    for token in range(symbols, symbols + merges):
        counts = count_pairs(words)
        if not counts:
            break
        best = max(sorted(counts), key=counts.__getitem__)  # a tie goes to the lowest ids
        words = {merge(word, best, token): frequency for word, frequency in words.items()}
        learned.append(best)
    return learned


def count_pairs(words: Mapping[Word, int]) -> Counter[Pair]:
    """For each adjacent pair, the sum over words of frequency × places in the word."""
    counts: Counter[Pair] = Counter()
    for word, frequency in words.items():
        for pair in pairwise(word):
            counts[pair] += frequency
    return counts


def merge(word: Word, pair: Pair, token: int) -> Word:
    """Replace `pair` by `token`, from left to right.

    >>> merge((1, 1, 1, 2), (1, 1), 9)
    (9, 1, 2)
    """
    merged: list[int] = []
    for symbol in word:
        if merged and (merged[-1], symbol) == pair:
            merged[-1] = token
        else:
            merged.append(symbol)
    return tuple(merged)


def encode(word: Sequence[int], ranks: Mapping[Pair, int], symbols: int) -> list[int]:
    """Apply merges to one word, lowest rank first. The merge of rank r makes token symbols + r.

    >>> a, b, c = range(3)
    >>> encode([a, b, c], {(b, c): 0, (a, b): 1}, symbols=3)
    [0, 3]
    """
    # A doubly linked list by position. A merge keeps its left node and removes its right one.
    tokens = dict(enumerate(word))
    before = {position: position - 1 for position in tokens}
    after = {position: position + 1 for position in tokens}
    heap: list[tuple[int, int]] = []

    def rank_at(position: int) -> int | None:
        if position in tokens and after[position] in tokens:
            return ranks.get((tokens[position], tokens[after[position]]))
        return None

    def push(position: int) -> None:
        if (rank := rank_at(position)) is not None:
            heapq.heappush(heap, (rank, position))

    for position in tokens:
        push(position)
    while heap:
        rank, position = heapq.heappop(heap)
        if rank_at(position) != rank:  # stale: an earlier merge took one of its two tokens
            continue
        right = after[position]
        tokens[position] = symbols + rank
        del tokens[right]
        after[position], before[after[right]] = after[right], position
        push(before[position])
        push(position)
    return list(tokens.values())
