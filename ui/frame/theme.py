"""What all figures share: colours that colour-blind readers can tell apart, and safe text."""

import html

import plotly.graph_objects as go

# Okabe and Ito's palette, with grey for its black, so that it serves light and dark pages.
BLUE, ORANGE, GREEN, PINK = "#0f80c4", "#e69f00", "#009e73", "#cc79a7"
SKY, RED, YELLOW, GREY = "#56b4e9", "#d55e00", "#d4c22a", "#8a909a"
PALETTE = (BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW, GREY)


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
