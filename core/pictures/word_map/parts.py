"""The parts of a record that word_map.js draws."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from ...arrays import Floats
from ...embeddings import Embeddings, Neighbour, WordVectors
from ...embeddings.evidence import SharedContexts
from ...embeddings.queries import TRUSTED_COUNT
from ...embeddings.word_map import Groups

Part = dict[str, Any]
EDGE = 32_767  # places travel as 16-bit numbers, from −EDGE to EDGE
COMMONEST = 40  # words such as "the" are the last to get a label


def places(frames: Floats, *, each: bool = False) -> Part:
    """Frames (moments, points, dims) with all axes to one scale, and the `extent` that they fill.

    All frames are scaled alike, or `each` so that it fills as much room as the last.
    """
    over = 1 if each else (0, 1)
    low, high = frames.min(axis=over, keepdims=True), frames.max(axis=over, keepdims=True)
    reach = np.maximum((high - low) / 2, 1e-30)
    extent = np.maximum(reach[-1, 0] / reach[-1].max(), 0.01)
    scaled = (frames - (low + high) / 2) / (reach / extent).max(axis=2, keepdims=True)
    return {"frames": np.clip(EDGE * scaled, -EDGE, EDGE).astype(np.int16), "extent": extent}


def dots(space: WordVectors, words: Sequence[str], groups: Groups | None) -> Part:
    """Coloured by group, or else by frequency. Labels go to frequent words first."""
    rows = np.array([space.index.get(word, len(space.words)) for word in words])
    record: Part = {
        "words": words,
        "counts": np.append(space.counts, 0)[rows].astype(np.int32),
        "order": np.lexsort((rows, rows < min(len(space.words) // 20, COMMONEST))).astype(np.int32),
        "trusted": TRUSTED_COUNT,
        "lasso": True,
    }
    if groups is None:
        return record
    return record | {"groups": groups.of_word.astype(np.uint8), "legend": groups.names}


def ranked(space: WordVectors, found: Sequence[Neighbour]) -> list[Part]:
    return [near._asdict() | {"count": space.counts[space.index[near.word]]} for near in found]


def neighbours(space: WordVectors, word: str, evidence: SharedContexts | None) -> Part:
    """A word's list of neighbours, each with the contexts that it shares with the word."""
    row = space.find(word)
    ranking: Part = {
        "word": space.token(word),
        "count": 0 if row is None else space.counts[row],
        "rows": ranked(space, space.nearest(word)),
    }
    if isinstance(space, Embeddings) and row is None:
        ranking["pieces"] = " ".join(piece for piece, _ in space.known_ngrams(word)[:6])
    if isinstance(space, Embeddings) and evidence:
        ranking["window"] = space.options.window
        for entry in ranking["rows"]:
            entry["contexts"] = [
                asdict(context) for context in evidence.by_neighbour[entry["word"]]
            ]
    return ranking


def neighbour_table(space: WordVectors, words: Sequence[str]) -> Part:
    """The neighbours of every word on a map, for a saved file, which cannot ask Python."""
    rows = np.array([space.index[word] for word in words if word in space.index], np.int64)
    nearest, cosines = space.nearest_table(rows)
    named, numbers = np.unique(np.column_stack([rows, nearest]), return_inverse=True)
    return {
        "words": [space.words[row] for row in named.tolist()],
        "counts": space.counts[named].astype(np.int32),
        "rows": numbers.reshape(len(rows), -1).astype(np.int32),  # a word, then its neighbours
        "cosines": cosines,
    }
