"""Names the chosen files that never reached the server."""

from pathlib import Path
from typing import Any

import streamlit as st

from core.errors import Message
from core.locales import tr
from ui import host
from ui.frame.text import md
from ui.home import requests

_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
_KEY = "lost-files"
_CAP = "server.maxUploadSize"
_MOST_NAMED = 10


def watch() -> None:
    component = st.components.v2.component("token_trail_lost_files", js=_SCRIPT)
    component(key=_KEY, on_lost_change=_clear_uploader)


def show() -> None:
    if (lost := _lost()) is None:
        return
    lines = [md(_reason(file["name"], file["size"])) for file in lost["files"][:_MOST_NAMED]]
    if (others := len(lost["files"]) - _MOST_NAMED) > 0:
        lines.append(md("{count:,} more {count:file was|files were} left out.", count=others))
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.error("  \n".join(lines), icon=":material/error:")
        st.button(tr("Dismiss"), type="tertiary", key="dismiss-lost", on_click=dismiss)


def dismiss() -> None:
    if lost := _lost():
        st.session_state.dismissed_files = lost["id"]


def _lost() -> Any:
    lost = st.session_state.get(_KEY, {}).get("lost")
    return lost if lost and lost["id"] != st.session_state.get("dismissed_files") else None


def _clear_uploader() -> None:
    """If any file did arrive, taking it does this."""
    if (lost := _lost()) and lost["isAll"]:
        st.session_state.refusal = None
        requests.next_round()


def _reason(name: str, size: int) -> Message:
    cap = st.get_option(_CAP)
    if size <= cap * host.MEGABYTE:
        return Message(
            "{name} did not reach the server, and was left out. "
            "Check the connection and choose it again.",
            name=name,
        )
    return Message(
        "{name} was left out: it is {size:,.1f} MB. This server takes up to {limit:g} MB of text, "
        "in files of up to {cap:,} MB.",
        name=name,
        size=size / host.MEGABYTE,
        limit=host.MAX_TEXT_BYTES / host.MEGABYTE,
        cap=cap,
    )
