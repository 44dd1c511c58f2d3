"""Words worth looking at first, in whatever vocabulary there is."""

from collections.abc import Sequence

import numpy as np

from core.embeddings.queries import solved
from core.embeddings.vectors import WordVectors, whole_word_forms
from core.projection.geometry import nearest_rows

WORDS = (("king",), ("西红柿",), ("国王",))
PAIRS = (("king", "queen"), ("西红柿", "番茄"))
ANALOGIES = (  # start, minus, plus, and the answer hoped for
    ("king", "man", "woman", "queen"),
    ("国王", "男人", "女人", "王后"),
    ("his", "he", "she", "her"),
    ("went", "go", "come", "came"),
    ("你们", "你", "我", "我们"),
    ("他们", "他", "我", "我们"),
)
PERSONS = (("he", "she"), ("他", "她"), ("i", "you"), ("我", "你"))
CONTRASTS = (("man", "king"), ("男人", "国王"), ("bad", "good"), ("小", "大"))
AMONG = 500  # the most frequent words, which are on every map


def word(space: WordVectors) -> tuple[str, ...]:
    return _first_known(space, WORDS) or close_pairs(space)[0][:1]


def pair(space: WordVectors) -> tuple[str, ...]:
    return _first_known(space, PAIRS) or close_pairs(space)[0]


def analogy(space: WordVectors) -> tuple[str, ...]:
    """A classic that these vectors get right, if there is one."""
    known = [words for choice in ANALOGIES if (words := _first_known(space, [choice]))]
    right = [(b, a, c, d) for b, a, c, d in known if any(solved(space, [(a, b, c, d)]).values())]
    if known:
        return (right or known)[0][:3]
    pairs = close_pairs(space)
    return (*pairs[0], pairs[-1][0])


def axes(space: WordVectors) -> tuple[str, ...]:
    pairs = close_pairs(space)
    across = _first_known(space, PERSONS) or pairs[0]
    return (*across, *(_first_known(space, CONTRASTS) or (pairs[0][0], pairs[-1][0])))


def close_pairs(space: WordVectors) -> list[tuple[str, str]]:
    """Frequent words, each with its nearest, closest first. Grammar words are passed over."""
    rows = np.arange(min(len(space.words), AMONG))
    rows = rows[len(rows) // 10 : max(len(rows) // 2, 2)]
    others, distances = nearest_rows(space.units[rows], 1)
    closest = np.argsort(distances[:, 0], kind="stable")[:5]
    return [(space.words[rows[i]], space.words[rows[others[i, 0]]]) for i in closest]


def _first_known(space: WordVectors, choices: Sequence[Sequence[str]]) -> tuple[str, ...]:
    common = set(space.words[: 2 * AMONG])
    for words in choices:
        found = [next((f for f in whole_word_forms(w) if f in common), "") for w in words]
        if all(found):
            return tuple(found)
    return ()
