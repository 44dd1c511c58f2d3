"""A map of words: which ones to show, where each stands, and the groups that they form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Longs
from ..errors import UserError
from ..progress import OnProgress, keep_going
from ..projection import MOST_POINTS, Projection, project
from ..projection.clusters import clusters, most_clustered, smoothed, typical_rows
from ..projection.geometry import unit_rows
from ..projection.pca import pca
from ..projection.quality import Quality, quality
from ..projection.tsne import FEWEST_POINTS, PERPLEXITY, add_points
from . import suggestions
from .vectors import WordVectors

MAP_SIZE = 500
MOST_GROUPS = 8
WORDS_PER_GROUP = 8  # at least, on average
TYPICAL = 16  # a group is named by the two most frequent of this many words nearest its centre


@dataclass(frozen=True, eq=False, repr=False)
class Groups:
    of_word: Longs
    names: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, eq=False, repr=False)
class WordMap:
    words: tuple[str, ...]
    units: Floats  # their vectors, at length 1
    groups: Groups
    projection: Projection
    quality: Quality | None
    perplexity: float
    added: int = 0  # the last words, which were placed after the map was made

    def __repr__(self) -> str:
        return "<WordMap: {:,} words in {}D>".format(*self.points.shape)

    @property
    def points(self) -> Floats:
        return self.projection.points

    @property
    def stopped(self) -> bool:
        return self.projection.stopped


def clustered_words(space: WordVectors, size: int = MAP_SIZE) -> tuple[str, ...]:
    """The suggested word with its neighbours, then the frequent words that cluster best."""
    if size >= len(space.words):
        return space.words
    [word] = suggestions.word(space)
    first = [space.index[near.word] for near in space.nearest_to(space.vector(word), 11)]
    rest = most_clustered(space.units[: min(2 * size, MOST_POINTS)], size).tolist()
    return tuple(space.words[row] for row in sorted(list(dict.fromkeys(first + rest))[:size]))


def group_words(words: Sequence[str], units: Floats) -> Groups:
    """Groups are found among the full vectors, so they are the same on every projection."""
    count = min(MOST_GROUPS, max(len(words) // WORDS_PER_GROUP, 1))
    groups = clusters(smoothed(units), count)
    typical = [np.sort(rows)[:2] for rows in typical_rows(units, groups, TYPICAL)]
    return Groups(groups, tuple(tuple(words[row] for row in rows) for rows in typical))


def map_words(
    space: WordVectors,
    words: Sequence[str],
    *,
    method: str = "tsne",
    dims: int = 2,
    seed: int = 0,
    perplexity: float = PERPLEXITY,
    start: Floats | None = None,
    on_progress: OnProgress = keep_going,
) -> WordMap:
    """Lay out these words. t-SNE begins from `start`, if that gives a point for each."""
    if len(words) < 2:
        raise UserError("A map needs at least two vectors. Use more words.")
    units = _units(space, words)
    projection = project(
        units,
        method=method if len(words) >= FEWEST_POINTS else "pca",  # which is exact for so few
        dims=dims,
        seed=seed,
        perplexity=perplexity,
        start=start,
        on_progress=on_progress,
    )
    groups = group_words(words, units)
    measured = quality(units, projection.points)
    return WordMap(tuple(words), units, groups, projection, measured, perplexity)


def with_neighbours(space: WordVectors, word_map: WordMap, word: str) -> WordMap:
    """Add a word and its neighbours, where the same projection puts them. No other word moves."""
    wanted = [space.token(word), *(near.word for near in space.nearest(word))]
    shown = set(word_map.words)
    if not (new := [each for each in dict.fromkeys(wanted) if each not in shown]):
        return word_map
    old, added, projection = word_map.units, _units(space, new), word_map.projection
    if projection.convergence is None:
        projection = pca(old, word_map.points.shape[1], added)
    else:
        points = add_points(old, word_map.points, added, word_map.perplexity)
        projection = replace(projection, points=points)
    groups = word_map.groups.of_word
    groups = np.append(groups, groups[(added @ old.T).argmax(axis=1)])  # as its nearest word's
    units = np.vstack([old, added])
    return replace(
        word_map,
        words=(*word_map.words, *new),
        units=units,
        groups=replace(word_map.groups, of_word=groups),
        projection=projection,
        quality=quality(units, projection.points),
        added=word_map.added + len(new),
    )


def _units(space: WordVectors, words: Sequence[str]) -> Floats:
    """A word is taken as the vocabulary spells it, or else as someone would type it."""
    index = space.index
    rows = [space.vectors[index[word]] if word in index else space.vector(word) for word in words]
    return unit_rows(np.stack(rows))
