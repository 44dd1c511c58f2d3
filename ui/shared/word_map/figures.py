"""The parts of a record that `player/views/word_map.js` draws, and t-SNE while it still runs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from core.arrays import Doubles, Floats, Longs
from core.embeddings import WordVectors
from core.embeddings.queries import Neighbour
from core.pictures.palette import BLUE
from ui.frame.theme import figure

Part = dict[str, Any]
EDGE = 32_767  # places travel as 16-bit numbers, from −EDGE to EDGE


def fitted(frames: Floats, *, each: bool = False) -> Any:
    """Frames (moments, points, dims) stretched to fill the plot: all alike, or `each` alone."""
    over = 1 if each else (0, 1)
    low, high = frames.min(axis=over, keepdims=True), frames.max(axis=over, keepdims=True)
    centred, reach = frames - (low + high) / 2, (high - low) / 2
    # A solid keeps its proportions, since it can be turned. A flat axis is not blown up.
    widest = np.maximum(reach.max(axis=2, keepdims=True), 1e-30)
    reach = widest if frames.shape[2] == 3 else np.maximum(reach, widest / 100)
    return np.clip(EDGE * centred / reach, -EDGE, EDGE).astype(np.int16)


def scatter(space: WordVectors, rows: Longs, frames: Any) -> Part:
    """Labels go to frequent words first; but the commonest, such as "the", wait until last."""
    commonest = np.count_nonzero(rows < min(len(space.words) // 20, 40))
    return {
        "words": [space.words[row] for row in rows.tolist()],
        "counts": space.counts[rows],
        "frames": frames,
        "order": np.roll(np.arange(len(rows), dtype=np.int32), -commonest),
    }


def ranking(title: str, found: Sequence[Neighbour], note: str = "") -> Part:
    return {"title": title, "note": note, "rows": [(n.word, n.cosine) for n in found]}


def curve(title: str, axis: str, times: Doubles | Longs, lines: dict[str, Any]) -> Part:
    """The first line is the subject; a second is drawn dashed, for comparison."""
    series = [{"name": name, "values": values} for name, values in lines.items()]
    return {"title": title, "axis": axis, "times": times, "lines": series}


def converging(points: Floats) -> go.Figure:
    dots = go.Scatter(x=points[:, 0], y=points[:, 1], mode="markers", hoverinfo="skip")
    dots.marker = {"color": BLUE, "size": 5, "opacity": 0.6}
    return figure(dots, xaxis_visible=False, yaxis_visible=False)
