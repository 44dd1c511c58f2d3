"""Shows a Plotly figure, with a download fit for slides."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st


def show(figure: go.Figure, name: str, **options: Any) -> Any:
    """`name` is the chart's key on the page and the name of its image file."""
    image = {"format": "png", "filename": name, "width": 960, "height": 540, "scale": 2}
    config = {"displaylogo": False, "modeBarButtons": [["toImage"]], "toImageButtonOptions": image}
    return st.plotly_chart(figure, key=name, config=config | options.pop("config", {}), **options)
