"""A sweep of beam widths, and many draws against the theory."""

from collections.abc import Sequence
from itertools import pairwise

import plotly.graph_objects as go

from core.decoding.sampling import Tally
from core.decoding.sweep import Sweep
from core.locales import tr
from core.pictures.palette import BLUE, GREY, ORANGE, visible
from ui.frame.theme import escape, figure


def sweep_figure(sweep: Sweep, texts: Sequence[str], current: int) -> go.Figure:
    widths = [str(search.width) for search in sweep.searches]
    scores = [search.best_score for search in sweep.searches]
    calls = [search.model_calls for search in sweep.searches]
    labels = [f"{score:.2f}" for score in scores]
    best = go.Scatter(
        x=widths,
        y=scores,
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
    cost.update(textposition="outside", cliponaxis=False)
    margin = max(max(scores) - min(scores), 0.1) * 0.25
    return figure(
        best,
        cost,
        height=400,
        showlegend=False,
        xaxis={"title_text": tr("Beam width"), "type": "category", "anchor": "y2"},
        yaxis={
            "title_text": tr("Best score"),
            "domain": [0.46, 1],
            "range": [min(scores) - margin, max(scores) + margin],
        },
        yaxis2={"title_text": tr("Model calls"), "domain": [0, 0.36], "tickfont_size": 14},
    )


def tally_figure(tally: Tally, labels: Sequence[str]) -> go.Figure:
    names = [escape(visible(label)) for label in labels] + [tr("all others")]
    places = list(range(len(names)))  # two tokens may look alike, so they cannot be categories
    drawn = go.Bar(x=places, y=tally.counts, name=tr("Drawn"), marker_color=BLUE, hoverinfo="y")
    theory = go.Scatter(
        x=places,
        y=tally.expected.round(1),
        name=tr("Expected, ± 2 standard deviations"),
        mode="markers",
        marker={"color": ORANGE, "symbol": "diamond", "size": 13},
        error_y={"array": (2 * tally.deviations).round(1), "thickness": 2.5, "width": 9},
        hoverinfo="y",
    )
    tops = (tally.expected + 2 * tally.deviations).clip(min=tally.counts)
    counts = go.Scatter(
        x=places,
        y=tops + tops.max() / 40,
        text=[f"{count:,}" for count in tally.counts],
        mode="text",
        textposition="top center",
        cliponaxis=False,
        showlegend=False,
        hoverinfo="skip",
    )
    return figure(
        drawn,
        theory,
        counts,
        height=400,
        xaxis={"tickvals": places, "ticktext": names, "tickfont_size": 16},
        yaxis={"title_text": tr("Times drawn"), "range": [-0.03 * tops.max(), 1.15 * tops.max()]},
    )
