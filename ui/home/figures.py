"""A corpus's word frequencies."""

import numpy as np
import plotly.graph_objects as go

from core.corpus.frequencies import TOP, Frequencies
from core.locales import tr
from core.pictures.palette import BLUE, GREY
from ui.frame.theme import escape, figure

_HEIGHT = 330
_LONGEST_LABEL = 14


def commonest(counted: Frequencies) -> go.Figure:
    labels, ranks = _labels(counted)[:TOP], counted.ranks[:TOP]
    bars = go.Bar(
        x=ranks,
        y=counted.counts[:TOP],
        hovertext=labels,
        hovertemplate="%{hovertext}: %{y:,}<extra></extra>",
        marker={"color": BLUE, "cornerradius": 3},
    )
    return figure(
        bars,
        height=_HEIGHT,
        xaxis={"tickvals": ranks, "ticktext": labels, "tickfont_size": 15},
        yaxis={"title_text": tr("Occurrences"), "tickformat": ","},
    )


def by_rank(counted: Frequencies) -> go.Figure:
    """Both axes are logarithmic, so Zipf's law is a straight line of slope −1."""
    ends = counted.ranks[[0, -1]]
    law = go.Scatter(
        x=ends,
        y=np.median(counted.counts * counted.ranks) / ends,
        mode="lines",
        line={"color": GREY, "dash": "dash"},
        name=tr("Zipf's law"),
        hoverinfo="skip",
    )
    words = go.Scatter(
        x=counted.ranks,
        y=counted.counts,
        mode="markers",
        marker_color=BLUE,
        name=tr("This corpus"),
        hovertext=_labels(counted),
        hovertemplate="%{x:,}. %{hovertext}: %{y:,}<extra></extra>",
    )
    logarithmic = {"type": "log", "dtick": 1, "tickformat": ","}
    return figure(
        law,
        words,
        height=_HEIGHT,
        xaxis=logarithmic | {"title_text": tr("Rank by frequency")},
        yaxis=logarithmic | {"title_text": tr("Occurrences")},
    )


def _labels(counted: Frequencies) -> list[str]:
    return [
        escape(word if len(word) <= _LONGEST_LABEL else f"{word[:_LONGEST_LABEL]}…")
        for word in counted.words
    ]
