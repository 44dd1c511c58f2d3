"""The transformer's learning curves, and its embedding's gradient."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
import plotly.graph_objects as go

from core.arrays import Longs
from core.lm.transformer.record import Check, best_check
from core.locales import tr
from core.pictures.palette import BLUE, GREY, ORANGE, PINK
from ui.frame.theme import escape, figure

if TYPE_CHECKING:
    from core.lm.transformer.findings import RowGradients

FAINT = "rgba(138, 144, 154, 0.2)"
GRID_ASPECT = 2.1
LABEL_HEIGHT = 0.075  # as a share of the plot


def learning_curves(
    checks: Sequence[Check],
    total_steps: int,
    ngrams: Mapping[int, float],
    pinned: Sequence[Check] | None = None,
    *,
    best_order: int | None = None,
) -> go.Figure:
    """The n-grams, by order, are level lines for the validation curve to cross.

    best_order: the n-gram that the verdict names. Of lines that lie close, it gets the label.
    """
    if pinned is None:
        training = _curve(checks, [it.training_bits for it in checks], tr("Text it trains on"))
        curves = [
            training.update(mode="lines", line={"color": PINK, "dash": "dot"}),
            _validation(checks, tr("Validation text"), BLUE),
            _star(checks, BLUE),
        ]
    else:
        curves = [
            # A's dashes lie on top: a run that is trained further retraces A's whole curve.
            _validation(pinned, "A", ORANGE).update(
                line_dash="dash", marker_symbol="square", zorder=1
            ),
            _validation(checks, "B", BLUE),
            _star(pinned, ORANGE).update(showlegend=False),
            _star(checks, BLUE),
        ]
    last = max(total_steps, pinned[-1].step if pinned else 0)
    heights = [*ngrams.values(), *(bits for curve in curves for bits in curve.y)]
    name = tr("B's {order}-gram", order="{}") if pinned else tr("{order}-gram", order="{}")
    levels = _levels(ngrams, (max(heights) - min(heights)) * LABEL_HEIGHT, best_order)
    return figure(
        *curves,
        height=370,
        hovermode="x unified",
        shapes=[_level(bits, is_named=order in levels) for order, bits in ngrams.items()],
        annotations=[_level_label(name.format(order), ngrams[order]) for order in levels],
        margin={"r": 90 if pinned else 62},
        xaxis={"title_text": tr("Training steps"), "range": [-0.03 * last, 1.03 * last]},
        yaxis={"title_text": tr("Bits per character"), "showgrid": False},
    )


def _curve(checks: Sequence[Check], bits: Sequence[float], name: str) -> go.Scatter:
    steps = [check.step for check in checks]
    return go.Scatter(x=steps, y=bits, name=name, line_width=3, hovertemplate="%{y:.3f}")


def _validation(checks: Sequence[Check], name: str, colour: str) -> go.Scatter:
    curve = _curve(checks, [check.validation_bits for check in checks], name)
    return curve.update(mode="lines+markers", line_color=colour)


def _star(checks: Sequence[Check], colour: str) -> go.Scatter:
    best = best_check(checks)
    return go.Scatter(
        x=[best.step],
        y=[best.validation_bits],
        name=tr("Weights kept"),
        mode="markers",
        marker={"symbol": "star", "size": 18, "color": colour, "line": {"width": 1, "color": GREY}},
        hoverinfo="skip",
        zorder=2,
    )


def _levels(ngrams: Mapping[int, float], gap: float, first: int | None) -> list[int]:
    """The orders that get a label: `first`, then from the lowest up, all at least `gap` apart."""
    named: list[int] = []
    for order in sorted(ngrams, key=lambda order: (order != first, ngrams[order])):
        if all(abs(ngrams[order] - ngrams[other]) >= gap for other in named):
            named.append(order)
    return named


def _level(bits: float, *, is_named: bool) -> dict[str, object]:
    line = {"color": GREY, "width": 1.5 if is_named else 0.5, "dash": "dash"}
    return {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": bits, "y1": bits, "line": line}


def _level_label(text: str, bits: float) -> dict[str, object]:
    place = {"xref": "paper", "x": 1, "xanchor": "left", "y": bits}
    return place | {"text": text, "showarrow": False, "font": {"size": 14}}


def gradient_grid(rows: RowGradients, labels: Sequence[str], order: Longs) -> go.Figure:
    """A cell for each row of the embedding, laid out in `order` like words on a page."""
    columns = math.ceil(math.sqrt(len(order) * GRID_ASPECT))
    spare = -len(order) % columns
    kinds = np.where(rows.sizes > 0, 1.0 + rows.seen, 0.0)[order]
    names = [escape(labels[token]) for token in order] + [""] * spare
    cells = go.Heatmap(
        z=np.append(kinds, [np.nan] * spare).reshape(-1, columns).astype(np.float32),
        text=np.array(names, dtype=object).reshape(-1, columns),
        hovertemplate="%{text}<extra></extra>",
        hoverongaps=False,
        colorscale=[[0, FAINT], [0.5, "#f0c060"], [1, BLUE]],
        zmin=0,
        zmax=2,
        showscale=False,
        xgap=int(columns < 130),
        ygap=int(columns < 130),
    )
    legend = [
        go.Scatter(x=[None], y=[None], name=name, mode="markers", marker=_square(colour))
        for name, colour, kind in (
            (tr("In the batch"), BLUE, 2),
            (tr("Gradient from the output layer only"), "#f0c060", 1),
            (tr("No gradient"), FAINT, 0),
        )
        if kind in kinds
    ]
    return figure(
        cells,
        *legend,
        height=290,
        showlegend=True,
        xaxis={"visible": False},
        yaxis={"visible": False, "autorange": "reversed"},
    )


def _square(colour: str) -> dict[str, object]:
    return {"symbol": "square", "size": 14, "color": colour}
