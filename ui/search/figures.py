"""A sweep of beam widths."""

from collections.abc import Sequence
from itertools import pairwise

import plotly.graph_objects as go

from core.decoding.sweep import Sweep
from core.locales import tr
from core.pictures.palette import BLUE, GREY, RED
from ui.frame.theme import escape, figure


def sweep_figure(
    sweep: Sweep, texts: Sequence[str], current: int, pinned: Sweep | None
) -> go.Figure:
    widths = [str(search.width) for search in sweep.searches]
    scores, earlier = _scores(sweep), _scores(pinned) if pinned else []
    calls = [search.model_calls for search in sweep.searches]
    labels = ["" if score is None else f"{score:.2f}" for score in scores]
    best = go.Scatter(
        x=widths,
        y=scores,
        name="B",
        mode="lines+markers+text",
        text=[label if label != before else "" for before, label in pairwise(["", *labels])],
        # The line mostly rises, and would cross a label above it. Left of the first is the axis.
        textposition=["bottom right"] + ["top left"] * (len(widths) - 1),
        cliponaxis=False,
        line={"color": BLUE, "width": 3},
        marker={"size": [18 if width == str(current) else 10 for width in widths]},
        hovertext=[escape(text) for text in texts],
        hoverinfo="text",
    )
    cost = go.Bar(x=widths, y=calls, text=calls, marker_color=GREY, yaxis="y2", hoverinfo="skip")
    cost.update(textposition="outside", cliponaxis=False, showlegend=False)
    line = {"color": RED, "width": 3, "dash": "dash"}
    run_a = go.Scatter(x=widths, y=earlier, name="A", line=line, hovertemplate="%{y:.2f}")
    drawn = [score for score in scores + earlier if score is not None]
    margin = max(max(drawn) - min(drawn), 0.1) * 0.25
    return figure(
        *([run_a] if pinned else []),
        best,
        cost,
        height=400,
        showlegend=pinned is not None,
        xaxis={"title_text": tr("Beam width"), "type": "category", "anchor": "y2"},
        yaxis={
            "title_text": tr("Score of the best text"),
            "domain": [0.46, 1],
            "range": [min(drawn) - margin, max(drawn) + margin],
        },
        yaxis2={"title_text": tr("Model calls"), "domain": [0, 0.36], "tickfont_size": 14},
    )


def _scores(sweep: Sweep) -> list[float | None]:
    """A search that completed no text leaves a gap."""
    return [None if each.stuck or each.stopped else each.best_score for each in sweep.searches]
