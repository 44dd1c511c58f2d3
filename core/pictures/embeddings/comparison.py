"""A against B: the same words moving from one map to the other, and both lists of neighbours."""

import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np

from ...embeddings import WordVectors
from ...embeddings.comparison import Change, counterpart
from ...embeddings.evidence import SharedContexts
from ...embeddings.word_map import WordMap
from ...errors import Message
from ...projection.pca import aligned
from ..picture import Picture
from ..record import pack
from ..word_map import parts
from ..word_map.labels import LABELS
from ..word_map.maps import longest_axes, quality_caption
from ..word_map.parts import Part

STEPS = 8
CHANGES_LISTED = 30

_LABELS = LABELS | {
    "run": Message("Run {run}, with {count} words that both runs know."),
    "between": Message("From A to B. B's map is turned and scaled to lie over A's."),
    "inRun": Message("{run}: “{word}”"),
    "only": Message("● Only in {run}: {count} of {all}."),
    "noVector": Message("This word has no vector in {run}."),
    "changed": Message("Changed most"),
    "keptInB": Message("A and B"),
    "keptBySeed": Message("two seeds"),
    "keptOfTen": Message("Neighbours, of ten, that are the same in:"),
    "noChange": Message("No word's neighbours changed clearly more than they do with a new seed."),
    "notYet": Message("This list needs both runs trained again with another seed."),
    "back": Message("Back to the list"),
}


@dataclass(frozen=True, eq=False)
class Side:
    space: WordVectors
    word_map: WordMap  # begins with the same words as the other side's, in the same order
    word: str | None  # None if this side has no vector for it
    evidence: SharedContexts | None = None


def picture(
    a: Side, b: Side, changes: Sequence[Change] | None, *, by_frequency: bool = False
) -> Picture:
    shared = len(b.word_map.words) - b.word_map.added
    in_a = a.word_map.points @ longest_axes(a.word_map)
    in_b = aligned(b.word_map.points, in_a[:shared])

    # B's dots, then those that only A's map has. A dot of one map alone does not move.
    dot_of = {word: dot for dot, word in enumerate(b.word_map.words)}
    dots_of_a = list(range(shared)) + [
        dot_of.setdefault(_as_in(b, a, word), len(dot_of)) for word in a.word_map.words[shared:]
    ]
    start = np.vstack([in_b, np.zeros((len(dot_of) - len(in_b), in_b.shape[1]), np.float32)])
    start[dots_of_a] = in_a
    end = np.vstack([in_b, start[len(in_b) :]])

    groups = np.zeros(len(dot_of), np.uint8)
    groups[: len(in_b)] = b.word_map.groups.of_word
    groups[len(in_b) :] = groups[
        [_nearest_dot(a, dots_of_a.index(d), shared) for d in range(len(in_b), len(dot_of))]
    ]
    dots = parts.dots(b.space, list(dot_of), None if by_frequency else b.word_map.groups)
    record = {
        **dots,
        **({} if by_frequency else {"groups": groups}),
        **parts.places(np.linspace(start, end, STEPS + 1, dtype=np.float32)),
        "identity": zlib.crc32(in_b[:shared].round(3).tobytes()),
        "onlyFirst": list(range(len(in_b), len(dot_of))),
        "onlyLast": sorted(set(range(len(in_b))) - set(dots_of_a)),
        "captions": [
            [("run", {"run": "A", "count": shared}), *quality_caption(a.word_map)],
            *[[("between", {})]] * (STEPS - 1),
            [("run", {"run": "B", "count": shared}), *quality_caption(b.word_map)],
        ],
        "rankings": _rankings(a, b),
        "changes": None if changes is None else list(map(asdict, changes[:CHANGES_LISTED])),
    }
    return Picture(
        "word_map", pack(record), last_step=STEPS, opens="last", labels=_LABELS, seconds=0.3
    )


def _as_in(other: Side, own: Side, word: str) -> str:
    return (word in own.space.index and counterpart(word, own.space, other.space)) or word


def _nearest_dot(side: Side, dot: int, among: int) -> int:
    units = side.word_map.units
    return int((units[:among] @ units[dot]).argmax())


def _rankings(a: Side, b: Side) -> list[Part]:
    """Both lists. `dot` is a word's name on the map, which is B's name for it."""
    in_a, in_b = (
        parts.neighbours(side.space, side.word, side.evidence) if side.word else {"rows": []}
        for side in (a, b)
    )
    if a.word:
        for entry in in_a, *in_a["rows"]:
            entry["dot"] = _as_in(b, a, entry["word"])
    both = {row["dot"] for row in in_a["rows"]} & {row["word"] for row in in_b["rows"]}
    for row in in_a["rows"] + in_b["rows"]:
        row["only"] = row.get("dot", row["word"]) not in both
    return [in_a | {"run": "A"}, in_b | {"run": "B"}]
