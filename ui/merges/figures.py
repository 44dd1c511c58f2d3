"""Characters per token against the number of merges."""

import numpy as np
import plotly.graph_objects as go

from core.arrays import Doubles
from core.bpe.compression import HeldOut
from core.locales import tr
from core.pictures.palette import BLUE, ORANGE
from ui.frame.theme import figure

POINTS = 300


def compression_curves(curves: HeldOut) -> go.Figure:
    last = len(curves.training) - 1
    early = np.geomspace(1, last + 1, POINTS) - 1
    steps = np.unique(np.round([*early, *np.linspace(0, last, POINTS)]).astype(int))

    def line(ratios: Doubles, name: str, colour: str, dash: str) -> go.Scatter:
        return go.Scatter(
            x=steps,
            y=ratios[steps],
            name=name,
            mode="lines" if last > 30 else "lines+markers",
            line={"color": colour, "dash": dash, "width": 3.5},
            hovertemplate="%{y:.2f}",
        )

    return figure(
        line(curves.training, tr("Training text"), BLUE, "solid"),
        line(curves.held_out, tr("Held-out text"), ORANGE, "dash"),
        height=430,
        hovermode="x unified",
        xaxis={"title_text": tr("Merges made"), "tickformat": ","},
        yaxis={"title_text": tr("Characters per token"), "rangemode": "tozero"},
    )
