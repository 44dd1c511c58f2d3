"""One map, with t-SNE's descent as its steps."""

import zlib

import numpy as np

from ...arrays import Floats
from ...embeddings import WordVectors
from ...embeddings.evidence import SharedContexts
from ...embeddings.word_map import WordMap
from ...projection.pca import principal_axes
from ..picture import Picture
from ..record import pack
from . import parts
from .labels import LABELS
from .parts import Part

MOST_WORDS_WITH_HALOS = 1000
Caption = list[tuple[str, Part]]  # sentences, each a label's name and its parameters


def map_picture(
    space: WordVectors,
    word_map: WordMap,
    word: str | None,
    *,
    evidence: SharedContexts | None = None,
    by_frequency: bool = False,
    clustered: bool = False,
) -> Picture:
    """`clustered` says that the words were chosen by `clustered_words`."""
    descent, shown = word_map.projection.convergence, len(word_map.words)
    first = shown - word_map.added
    frames, captions = word_map.points[None], [_facts(space, word_map, clustered)]
    if descent is not None:
        # The added words were not there yet. Until the last frame they hide behind word 0.
        earlier = descent.frames[:-1, np.r_[:first, [0] * word_map.added].astype(int)]
        frames = np.concatenate([earlier, frames]) @ longest_axes(word_map)
        moments = zip(descent.iterations[:-1], descent.divergences, strict=False)
        captions[:0] = [
            [("iteration", {"number": n, "divergence": f"{d:.2f}"})] for n, d in moments
        ]
    record = {
        **parts.dots(space, word_map.words, None if by_frequency else word_map.groups),
        **parts.places(frames, each=True),
        "identity": zlib.crc32(word_map.points[:first].round(3).tobytes()),
        "onlyLast": list(range(first, shown)),
        "halos": descent is not None and not by_frequency and shown <= MOST_WORDS_WITH_HALOS,
        "captions": captions,
        "rankings": [parts.neighbours(space, word, evidence)] if word else [],
        "table": parts.neighbour_table(space, word_map.words),
    }
    last = len(frames) - 1
    return Picture(
        "word_map", pack(record), last_step=last, opens="last", labels=LABELS, seconds=0.3
    )


def longest_axes(word_map: WordMap) -> Floats:
    """A rotation that lays the map's longest direction across the screen."""
    points = word_map.points[: len(word_map.words) - word_map.added]
    if word_map.projection.convergence is None:  # PCA's lies so already
        return np.eye(points.shape[1], dtype=np.float32)
    return principal_axes(points, points.shape[1]).astype(np.float32)


def quality_caption(word_map: WordMap) -> Caption:
    if (quality := word_map.quality) is None:
        return []
    trust = "trust" if quality.judged == len(word_map.words) else "trustOfSome"
    return [
        ("kept", {"count": quality.neighbours, "kept": f"{quality.kept:.1f}"}),
        (trust, {"score": f"{quality.trustworthiness:.2f}", "count": quality.judged}),
    ]


def _facts(space: WordVectors, word_map: WordMap, clustered: bool) -> Caption:
    first = len(word_map.words) - word_map.added
    sizes = {"shown": first, "all": len(space.words)}
    facts: Caption = [("clustered" if clustered and first < len(space.words) else "some", sizes)]
    if word_map.added:
        facts.append(("added", {"count": word_map.added}))
    if shares := word_map.projection.explained:
        facts.append(("variance", {"shares": " + ".join(f"{share:.0%}" for share in shares)}))
    return facts + quality_caption(word_map)
