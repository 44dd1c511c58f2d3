"""fastText's pieces: the character n-grams of a word, and the hash table that holds them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ids, Longs

Hashes = NDArray[np.uint64]

FNV_START = np.uint64(0xCBF29CE484222325)
FNV_PRIME = np.uint64(0x100000001B3)
BUCKETS_PER_NGRAM = 4
MOST_BUCKETS = 500_009  # fastText's usual 2 million rows of 100 floats take 800 MB


def ngrams(word: str, shortest: int = 3, longest: int = 6) -> list[str]:
    """The character n-grams of a word between its marks `<` and `>`, shortest first.

    >>> ngrams("where", 3, 3)
    ['<wh', 'whe', 'her', 'ere', 're>']

    The whole `<where>` is a piece of its own, and is not listed. Nor is a mark alone.
    """
    marked = f"<{word}>"
    found = list(word) if shortest == 1 else []
    for size in range(max(shortest, 2), min(longest, len(marked) - 1) + 1):
        found += [marked[start : start + size] for start in range(len(marked) - size + 1)]
    return found


def hash_ngrams(words: Sequence[str], shortest: int, longest: int) -> tuple[Hashes, Longs]:
    """`ngrams` of all words at once, as FNV-1a hashes, and how many belong to each word."""
    text = "".join(f"<{word}>" for word in words) + " " * longest
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    lengths = np.fromiter(map(len, words), np.int64, len(words)) + 2
    owner = np.repeat(np.arange(len(words)), lengths)
    whole = lengths[owner]
    left = np.cumsum(lengths)[owner] - np.arange(len(owner))  # characters up to the word's end

    running = np.full(len(owner), FNV_START)
    hashes, owners = [], []
    for size in range(1, longest + 1):
        running = (running ^ points[size - 1 :][: len(owner)]) * FNV_PRIME
        if size >= shortest:
            fits = (size <= left) & (size < whole)
            if size == 1:
                fits &= (left > 1) & (left < whole)
            hashes.append(running[fits])
            owners.append(owner[fits])
    owner = np.concatenate(owners)
    by_word = np.argsort(owner, kind="stable")
    return np.concatenate(hashes)[by_word], np.bincount(owner, minlength=len(words))


@dataclass(frozen=True, eq=False)
class NgramTable:
    """Where each n-gram's vector lives. Only buckets that some n-gram fell into have a row."""

    shortest: int
    longest: int
    buckets: int
    seen: Hashes  # sorted; buckets collide, so a full bucket does not prove that we saw an n-gram
    rows: Ids  # the row of each seen n-gram

    def known(self, word: str) -> list[tuple[str, int]]:
        """The n-grams of any word that were seen in training, each with its row."""
        hashes, _ = hash_ngrams([word], self.shortest, self.longest)
        first, last = (np.searchsorted(self.seen, hashes, side) for side in ("left", "right"))
        pieces = ngrams(word, self.shortest, self.longest)
        return [(pieces[i], int(self.rows[first[i]])) for i in np.flatnonzero(first < last)]


def build_table(words: Sequence[str], shortest: int, longest: int) -> tuple[NgramTable, Ids, Longs]:
    """A table sized to these words, their n-grams' rows word after word, and how many each has.

    A word names each row once. `xxx` fills a long run of x, and so many steps at once diverge.
    """
    hashes, per_word = hash_ngrams(words, shortest, longest)
    seen, which = np.unique(hashes, return_inverse=True)
    buckets = min(BUCKETS_PER_NGRAM * len(seen) + 1, MOST_BUCKETS)
    rows = np.unique(seen % np.uint64(buckets), return_inverse=True)[1].astype(np.int32)
    owners = np.repeat(np.arange(len(words)), per_word)
    first = np.sort(np.unique(owners * buckets + rows[which], return_index=True)[1])
    table = NgramTable(shortest, longest, buckets, seen, rows)
    return table, rows[which[first]], np.bincount(owners[first], minlength=len(words))
