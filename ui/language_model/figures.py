"""The transformer's learning curves, its embedding's gradient, and its contest with n-grams."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import plotly.graph_objects as go

from core.arrays import Longs
from core.lm.transformer.record import Check, best_check
from core.locales import tr
from core.pictures.palette import BLUE, GREY, ORANGE
from ui.frame.theme import escape, figure

if TYPE_CHECKING:
    from core.lm.transformer.findings import Contest, RowGradients

FAINT = "rgba(138, 144, 154, 0.2)"
GRID_ASPECT = 2.1


def learning_curves(checks: Sequence[Check], total_steps: int) -> go.Figure:
    steps, best = [check.step for check in checks], best_check(checks)
    training = go.Scatter(
        x=steps,
        y=[check.training_loss for check in checks],
        name=tr("Text it trains on"),
        mode="lines",
        line={"color": BLUE, "width": 3, "dash": "dot"},
    )
    held_out = go.Scatter(
        x=steps,
        y=[check.held_out_loss for check in checks],
        name=tr("Held-out text"),
        mode="lines+markers",
        line={"color": ORANGE, "width": 3},
    )
    kept = go.Scatter(
        x=[best.step],
        y=[best.held_out_loss],
        name=tr("Weights kept"),
        mode="markers",
        marker={"symbol": "star", "size": 20, "color": ORANGE, "line": {"width": 1, "color": GREY}},
        hoverinfo="skip",
    )
    margin = total_steps * 0.03
    return figure(
        training,
        held_out,
        kept,
        hovermode="x unified",
        xaxis={"title_text": tr("Training steps"), "range": [-margin, total_steps + margin]},
        yaxis={"title_text": tr("Loss (nats per token)"), "hoverformat": ".2f"},
    )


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


def contest_bars(contest: Contest) -> go.Figure:
    names = [tr("{order}-gram", order=order) for order in contest.ngrams] + [tr("Transformer")]
    bits = [*contest.ngrams.values(), contest.transformer]
    bars = go.Bar(
        x=bits,
        y=names,
        orientation="h",
        marker_color=[ORANGE if n == contest.best_order else GREY for n in contest.ngrams] + [BLUE],
        text=[f"{value:.3f}" + " ★" * (value == min(bits)) for value in bits],
        textposition="outside",
        textfont_size=18,
        cliponaxis=False,
        hoverinfo="skip",
    )
    return figure(
        bars,
        height=390,
        margin={"t": 8, "r": 60},
        xaxis={"title_text": tr("Bits per character (lower is better)")},
        yaxis={"autorange": "reversed", "tickfont_size": 17},
    )


def _square(colour: str) -> dict[str, object]:
    return {"symbol": "square", "size": 14, "color": colour}
