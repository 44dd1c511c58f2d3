"""What all figures share: their layout, and safe text."""

import html

import plotly.graph_objects as go

from core.pictures.palette import PALETTE


def escape(text: str) -> str:
    """Plotly reads tags in every label, and `%{x}` in templates. This shows both as typed."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def figure(*traces: object, height: int = 420, **layout: object) -> go.Figure:
    """A figure with tight margins and type that reads from the back of a room."""
    axis = {"tickfont_size": 14, "title_font_size": 15, "automargin": True}
    base = {
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 32, "b": 8},
        "font_size": 15,
        "colorway": PALETTE,
        "hoverlabel_font_size": 15,
        "legend": {"orientation": "h", "y": 1.0, "yanchor": "bottom", "font_size": 14},
        "xaxis": axis,
        "yaxis": axis,
    }
    return go.Figure(traces, base).update_layout(layout)
