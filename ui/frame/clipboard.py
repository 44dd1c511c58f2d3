"""A copy button that also works over plain HTTP, where browsers offer no `navigator.clipboard`."""

from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from core.locales import tr

_SCRIPT, _STYLE = (Path(__file__).with_suffix(it).read_text("utf-8") for it in (".js", ".css"))


def button(text: str, label: str, *, key: str) -> None:
    """Copies `text`. Show the text too: the browser may refuse."""
    words = {"copied": tr("Copied"), "refused": tr("Select the text and copy it")}
    # In a list, since Streamlit would import pandas to look through a dict.
    _component()(key=key, data=[{"text": text, "label": label, **words}], width="content")


def _component() -> ComponentRenderer:
    return st.components.v2.component(
        "token_trail_copy", html="<button aria-live='polite'></button>", js=_SCRIPT, css=_STYLE
    )
