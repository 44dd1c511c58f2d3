"""The Streamlit components that carry pictures and files to the browser.

Each is registered whenever it is used, since every AppTest has a registry of its own.
"""

from functools import cache
from pathlib import Path
from uuid import uuid4

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from core.pictures.player import bundle
from core.pictures.record import pack

_HERE = Path(__file__).parent


@cache
def script(host: str, view: str | None = None) -> str:
    """The player's runtime, a view, and the script in this folder that ties them to Streamlit."""
    tie = (_HERE / f"{host}.js").read_text("utf-8")
    return "\n".join([bundle.runtime(), bundle.script(view) if view else "", tie])


def player(view: str) -> ComponentRenderer:
    return st.components.v2.component(
        f"token_trail_{view}", js=script("player", view), css=bundle.style(view)
    )


def chart_buttons() -> ComponentRenderer:
    return st.components.v2.component(
        "token_trail_chart_buttons", js=script("charts"), css=bundle.style("chart")
    )


def download(name: str, page: str) -> None:
    """Sends a web page that was made in answer to a click, so with all that was typed before."""
    _downloader()(key="download", data=pack({"name": name, "id": uuid4().hex}) + page.encode())


def _downloader() -> ComponentRenderer:
    return st.components.v2.component(
        "token_trail_download",
        js=script("download"),
        css=".st-key-download { display: none; }",
        isolate_styles=False,
    )
