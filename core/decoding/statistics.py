"""How repetitive one text is, and how varied several are."""

from collections.abc import Sequence
from itertools import pairwise


def repetition(tokens: Sequence[int]) -> float:
    """The share of a text's token pairs that it has used before.

    >>> repetition([1, 2, 1, 2, 1])
    0.5
    """
    pairs = list(pairwise(tokens))
    return 1 - len(set(pairs)) / len(pairs) if pairs else 0.0


def repeated_places(tokens: Sequence[int], size: int = 4) -> list[bool]:
    """For each token, whether it lies in a run of `size` tokens that the text has had before.

    >>> [int(place) for place in repeated_places([1, 2, 3, 1, 2], size=2)]
    [0, 0, 0, 1, 1]
    """
    repeated, seen = [False] * len(tokens), set[tuple[int, ...]]()
    for start in range(len(tokens) - size + 1):
        if (run := tuple(tokens[start : start + size])) in seen:
            repeated[start : start + size] = [True] * size
        seen.add(run)
    return repeated


def diversity(texts: Sequence[Sequence[int]]) -> float:
    """Distinct-2: the share of all the texts' token pairs that are different.

    >>> diversity([[1, 2, 3], [1, 2, 3]])
    0.5
    """
    pairs = [pair for tokens in texts for pair in pairwise(tokens)]
    return len(set(pairs)) / len(pairs) if pairs else 0.0
