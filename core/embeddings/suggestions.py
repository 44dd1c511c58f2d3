"""Words worth looking at first, in whatever vocabulary there is."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Longs
from ..projection.geometry import nearest_rows
from .queries import TRUSTED_COUNT, solved
from .vectors import WordVectors

PAIRS = (("king", "queen"), ("西红柿", "番茄"))
ANALOGIES = (  # start, minus, plus, and the answer hoped for
    ("king", "man", "woman", "queen"),
    ("国王", "男人", "女人", "王后"),
    ("his", "he", "she", "her"),
    ("went", "go", "come", "came"),
    ("你们", "你", "我", "我们"),
    ("他们", "他", "我", "我们"),
)
AMONG = 500  # the most frequent words


def word(space: WordVectors) -> tuple[str, ...]:
    """Half of a classic pair that these vectors have learned, or one with good neighbours."""
    for first, second in (words for words in PAIRS if _known(space, words)):
        if space.find(second) in [space.index[near.word] for near in space.nearest(first, 3)]:
            return (first,)
    rows = _content_rows(space)
    nearest, cosines = space.nearest_table(rows)
    is_trusted = (space.counts[nearest] >= TRUSTED_COUNT) | (space.counts[nearest] == 0)
    return (space.spelling(space.words[rows[(cosines * is_trusted).sum(axis=1).argmax()]]),)


def pair(space: WordVectors) -> tuple[str, ...]:
    return _first_known(space, PAIRS) or close_pairs(space)[0]


def analogy(space: WordVectors) -> tuple[str, ...]:
    """A classic that these vectors get right, if there is one."""
    known = [words for words in ANALOGIES if _known(space, words)]
    right = [(b, a, c, d) for b, a, c, d in known if any(solved(space, [(a, b, c, d)]).values())]
    if known:
        return (right or known)[0][:3]
    pairs = close_pairs(space)
    return (*pairs[0], pairs[-1][0])


def close_pairs(space: WordVectors) -> list[tuple[str, str]]:
    """Frequent words, each with its nearest, closest first."""
    rows = _content_rows(space)
    others, distances = nearest_rows(space.units[rows], 1)
    closest = np.argsort(distances[:, 0], kind="stable")[:5]
    names = [space.spelling(space.words[row]) for row in rows.tolist()]
    return [(names[i], names[others[i, 0]]) for i in closest]


def _content_rows(space: WordVectors) -> Longs:
    """Frequent words, without the most frequent tenth, which are mostly grammar."""
    count = min(len(space.words), AMONG)
    return np.arange(count // 10, max(count // 2, 2))


def _first_known(space: WordVectors, choices: Sequence[Sequence[str]]) -> tuple[str, ...]:
    return next((tuple(words) for words in choices if _known(space, words)), ())


def _known(space: WordVectors, words: Sequence[str]) -> bool:
    """Whether all are frequent, and whole words: BPE's piece `king` mostly ends `looking`."""
    common = space.words[: 2 * AMONG]
    marked = any(token.endswith("</w>") or token.startswith("␣") for token in common)
    for word in words:
        row = space.find(word)
        if row is None or row >= len(common) or (marked and word.isascii() and common[row] == word):
            return False
    return len(common) > 1
