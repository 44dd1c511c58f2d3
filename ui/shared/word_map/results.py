"""Where each word stands on the map."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from core.arrays import Longs
from core.embeddings import WordVectors, queries, suggestions
from core.errors import Message
from core.pictures.palette import PALETTE
from core.progress import OnProgress
from core.projection import MOST_POINTS, Projection, peak_bytes, project
from core.projection.clusters import best_company, clusters, typical_rows, with_company
from core.projection.quality import trustworthiness
from core.projection.tsne import FEWEST_POINTS
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.jobs.client import LiveView
from ui.shared.word_map.settings import (
    ISOLATED,
    MAP_DIMS,
    MAP_SIZE,
    MAP_WORDS,
    PERPLEXITY,
    PROJECTION,
)

WORDS_PER_CLUSTER = 8  # at least, on average


@dataclass(frozen=True, eq=False)
class Grouping:
    rows: Longs  # the words shown, as rows of their WordVectors
    groups: Longs  # by word shown
    names: tuple[tuple[str, ...], ...]  # each group's most typical words


@dataclass(frozen=True, eq=False)
class WordMap:
    grouping: Grouping
    projection: Projection
    trustworthiness: float | None
    stopped: bool


def shown_rows(workspace: Workspace, space: WordVectors) -> Longs:
    """The lassoed words, or else as many as were asked for."""
    isolated = [row for row in workspace.get(ISOLATED) if row < len(space.words)]
    if len(isolated) >= 2:
        return np.array(isolated)
    count = workspace.get(MAP_SIZE)
    if workspace.get(MAP_WORDS) == "frequent" or count >= len(space.words):
        return np.arange(min(count, len(space.words)))
    return workspace.run(best_clustered, space, count)


def best_clustered(space: WordVectors, count: int) -> Longs:
    """The suggested word and its neighbours, then frequent words that have close company."""
    [word] = suggestions.word(space)
    lit = [near.row for near in queries.nearest(space, space.vector(word), 11)]
    clustered = best_company(space.units[: min(2 * count, MOST_POINTS)], count).tolist()
    rows = dict.fromkeys(row for row in lit + clustered if row < MOST_POINTS)
    return np.sort(list(rows)[:count])


def group(space: WordVectors, rows: Longs) -> Grouping:
    """Clusters are found in the original space, so they are the same on every projection."""
    units = space.units[rows]
    count = min(len(PALETTE), max(len(rows) // WORDS_PER_CLUSTER, 1))
    groups = clusters(with_company(units), count)
    typical = [np.sort(t)[:2] for t in typical_rows(units, groups, 16)]  # the best known of them
    return Grouping(rows, groups, tuple(tuple(space.words[r] for r in rows[t]) for t in typical))


def word_map(workspace: Workspace, space: WordVectors, live: LiveView | None = None) -> WordMap:
    rows, method = shown_rows(workspace, space), workspace.get(PROJECTION)
    if len(rows) < FEWEST_POINTS:
        method = "pca"  # which is exact for so few
    # PCA has neither, so they are kept out of its key.
    seed, perplexity = (
        (workspace.get(SEED), workspace.get(PERPLEXITY)) if method == "tsne" else (0, 1)
    )
    return workspace.job(
        partial(_lay_out, space, rows, method, int(workspace.get(MAP_DIMS)), seed, perplexity),
        label=Message("Laying out the map"),
        memory=peak_bytes(len(rows), space.vectors.shape[1], perplexity),
        live=live,
    )


def _lay_out(
    space: WordVectors,
    rows: Longs,
    method: str,
    dims: int,
    seed: int,
    perplexity: int,
    *,
    on_progress: OnProgress,
) -> WordMap:
    units = space.units[rows]
    projection = project(
        units, method=method, dims=dims, seed=seed, perplexity=perplexity, on_progress=on_progress
    )
    trust = trustworthiness(units, projection.points)
    return WordMap(group(space, rows), projection, trust, projection.stopped)
