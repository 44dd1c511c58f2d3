"""Questions to ask of word vectors: analogies, spellings, and how far to trust them."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import Message
from ..projection.geometry import BLOCK_ROWS, unit_rows
from ..projection.pca import plane_points
from .vectors import LONGEST_QUERY, Neighbour, WordVectors

TRUSTED_CORPUS = 20_000  # words; below this even frequent words' neighbours change with the seed
TRUSTED_COUNT = 20  # occurrences of one word
ANALOGY_CORPUS = 1_000_000  # words of ordinary prose before analogies begin to come out
SPELLING_CANDIDATES = 20_000
ANSWERS_DRAWN = 5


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


@dataclass(frozen=True, eq=False, repr=False)
class AnalogyMap:
    """b − a + c in a plane. The points are b, a and c, then that sum, then the best answers."""

    given: tuple[str, str, str]
    answers: list[Neighbour]
    points: Floats


def analogy_map(space: WordVectors, word: str, *, minus: str, plus: str) -> AnalogyMap:
    """The plane is the one that best shows the parallelogram of the words and the first answer."""
    given = word, minus, plus
    answers = space.analogy(word, minus=minus, plus=plus)
    b, a, c = unit_rows(np.stack(list(map(space.vector, given))))
    drawn = [space.units[space.index[answer.word]] for answer in answers[:ANSWERS_DRAWN]]
    vectors = np.stack([b, a, c, b - a + c, *drawn])
    d = vectors[4 if drawn else 3]
    return AnalogyMap(given, answers, plane_points(vectors, (b - a) + (d - c), (c - a) + (d - b)))


def near_spellings(space: WordVectors, word: str, count: int = 4) -> list[str]:
    """Known words that are spelt like this one."""
    typed = word.strip().lower()[:LONGEST_QUERY]
    # Chinese words have two characters or so, and sharing one of two is already a likeness.
    cutoff = 0.7 if typed.isascii() else 0.5
    return difflib.get_close_matches(typed, space.words[:SPELLING_CANDIDATES], count, cutoff)


def caveat(space: WordVectors, words: Iterable[str] = ()) -> Message | None:
    """Why answers about these words should not be trusted, if they should not."""
    if 0 < (size := int(space.counts.sum())) < TRUSTED_CORPUS:
        return Message(
            "These vectors rest on only {size:,} words of text, too few to trust: another seed "
            "may give other answers. Bring {enough:,} words or more.",
            size=size,
            enough=TRUSTED_CORPUS,
        )
    for row in map(space.find, words):
        if row is not None and 0 < space.counts[row] < TRUSTED_COUNT:
            return Message(
                "“{word}” occurs only {count:,} {count:time|times}, "
                "so its vector is partly chance.",
                word=space.words[row],
                count=int(space.counts[row]),
            )
    return None
