"""Questions to ask of word vectors: neighbours, analogies and spellings."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import Message, UserError
from ..projection.geometry import BLOCK_ROWS, unit_rows
from .vectors import LONGEST_QUERY, WordVectors

TRUSTED_CORPUS = 20_000  # words; below this even frequent words' neighbours change with the seed
TRUSTED_COUNT = 20  # occurrences of one word
ANALOGY_CORPUS = 1_000_000  # words of ordinary prose before analogies begin to come out
SPELLING_CANDIDATES = 20_000


@dataclass(frozen=True)
class Neighbour:
    row: int
    word: str
    cosine: float


def nearest(
    space: WordVectors, vector: Floats, count: int = 10, without: Iterable[int | None] = ()
) -> list[Neighbour]:
    """The words with the highest cosine to a vector, but for the rows in `without`."""
    cosines = np.clip(space.units @ unit_rows(vector), -1, 1)
    cosines[[row for row in without if row is not None]] = -np.inf
    count = min(count, len(cosines))
    best = np.argpartition(-cosines, count - 1)[:count]
    found = [Neighbour(row, space.words[row], float(cosines[row])) for row in best.tolist()]
    return sorted((n for n in found if n.cosine > -np.inf), key=lambda n: (-n.cosine, n.row))


def neighbours(space: WordVectors, word: str, count: int = 10) -> list[Neighbour]:
    """A word's nearest other words, by cosine in the original space."""
    return nearest(space, space.vector(word), count, without=[space.find(word)])


def analogy_target(space: WordVectors, a: str, b: str, c: str) -> Floats:
    """b − a + c, each at length 1."""
    unit_a, unit_b, unit_c = (unit_rows(space.vector(word)) for word in (a, b, c))
    return unit_b - unit_a + unit_c


def analogy(space: WordVectors, a: str, b: str, c: str, count: int = 10) -> list[Neighbour]:
    """`a` is to `b` as `c` is to what? As is usual, the three given words may not answer."""
    return nearest(space, analogy_target(space, a, b, c), count, map(space.find, (a, b, c)))


def solved(space: WordVectors, questions: Iterable[Sequence[str]]) -> dict[tuple[str, ...], bool]:
    """For each (a, b, c, d) whose words all have rows: is d the first answer to b − a + c?"""
    asked = [tuple(q) for q in questions if all(space.find(word) is not None for word in q)]
    rows = np.array([[space.find(word) for word in q] for q in asked], np.int64)
    right: list[bool] = []
    for start in range(0, len(asked), BLOCK_ROWS):
        block = rows[start : start + BLOCK_ROWS]
        a, b, c, d = block.T
        cosines = (space.units[b] - space.units[a] + space.units[c]) @ space.units.T
        np.put_along_axis(cosines, block[:, :3], -np.inf, axis=1)
        right += (cosines.argmax(axis=1) == d).tolist()
    return dict(zip(asked, right, strict=True))


def pair_direction(space: WordVectors, start: str, end: str) -> Floats:
    """The direction from one word to another, such as he → she, at length 1."""
    difference = unit_rows(space.vector(end)) - unit_rows(space.vector(start))
    if not difference.any():
        raise UserError("An axis needs two different words. Change one of them.")
    return unit_rows(difference)


def near_spellings(space: WordVectors, word: str, count: int = 4) -> list[str]:
    """Known words that are spelt like this one."""
    typed = word.strip().lower()[:LONGEST_QUERY]
    # Chinese words have two characters or so, and sharing one of two is already a likeness.
    cutoff = 0.7 if typed.isascii() else 0.5
    return difflib.get_close_matches(typed, space.words[:SPELLING_CANDIDATES], count, cutoff)


def doubt(space: WordVectors, words: Iterable[str] = ()) -> Message | None:
    """Why answers about these words should not be trusted, if they should not."""
    if (size := int(space.counts.sum())) < TRUSTED_CORPUS:
        return Message(
            "These vectors rest on only {size:,} words of text, too few to trust: another seed "
            "may give other answers. Bring {enough:,} words or more.",
            size=size,
            enough=TRUSTED_CORPUS,
        )
    for row in map(space.find, words):
        if row is not None and space.counts[row] < TRUSTED_COUNT:
            return Message(
                "“{word}” is rare here (count: {count:,}), so its vector is mostly chance.",
                word=space.words[row],
                count=int(space.counts[row]),
            )
    return None
