"""The loss of a job that is still running."""

from collections.abc import Sequence

import plotly.graph_objects as go

from core.locales import tr
from core.pictures.palette import BLUE
from ui.frame.theme import figure


def live_loss(losses: Sequence[tuple[float, float]]) -> go.Figure:
    """`losses` holds (fraction done, loss), as `Job.losses` does."""
    points = list(losses)
    curve = go.Scatter(
        x=[done for done, _ in points],
        y=[loss for _, loss in points],
        line_color=BLUE,
        mode="lines",
        name=tr("Loss"),
        showlegend=False,
        hovertemplate="%{x:.0%}: %{y:.2f}<extra></extra>",
    )
    return figure(
        curve,
        height=340,
        xaxis={"title_text": tr("Share of the training"), "range": [0, 1], "tickformat": ".0%"},
        yaxis={"title_text": tr("Loss")},
    )
