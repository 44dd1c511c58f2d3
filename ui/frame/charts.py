"""Shows a Plotly figure, with the same saving buttons as a player."""

import json
from collections.abc import Mapping
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from core.pictures.picture import Picture
from core.pictures.player.document import player_constants
from core.pictures.record import pack
from ui.frame import components, origin, report_entries
from ui.frame.session import current_workspace

# Plotly's toolbar and tips speak only English.
_CONFIG = {"displayModeBar": False, "showTips": False}


def show(figure: go.Figure, name: str, **options: Any) -> Any:
    """`name` is the chart's key on the page and the name of its files."""
    workspace = current_workspace()
    line = origin.line(workspace)
    with st.container(key=f"chart-{name}", gap=None):
        config = _CONFIG | options.pop("config", {})
        chart = st.plotly_chart(figure, key=name, config=config, **options)
        frame = {"name": name, "origin": line} | player_constants()
        pressed = components.chart_buttons()(
            key=f"buttons-{name}", data=pack(frame), on_save_change=lambda: None
        )
    if request := pressed.get("save"):
        report_entries.save(workspace, as_picture(json.loads(figure.to_json())), line, request)
    return chart


def as_picture(figure: Mapping[str, Any]) -> Picture:
    """Streamlit's template is left out: its colours are codes that only Streamlit replaces."""
    layout = {name: value for name, value in figure["layout"].items() if name != "template"}
    return Picture("chart", pack({"figure": {"data": figure["data"], "layout": layout}}))
