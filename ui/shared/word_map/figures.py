"""t-SNE while it still runs."""

import plotly.graph_objects as go

from core.arrays import Floats
from core.pictures.palette import BLUE
from ui.frame.theme import figure


def converging(points: Floats) -> go.Figure:
    dots = go.Scatter(
        x=points[:, 0], y=points[:, 1], mode="markers", hoverinfo="skip", showlegend=False
    )
    dots.marker = {"color": BLUE, "size": 5, "opacity": 0.6}
    return figure(dots, xaxis_visible=False, yaxis_visible=False, yaxis_scaleanchor="x")
