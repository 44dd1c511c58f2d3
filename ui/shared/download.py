"""Asks before a pretrained model is downloaded, says how large it is, and shows the progress."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core import hub
from core.errors import Message, UserError
from ui.frame.text import md
from ui.frame.workspace import Workspace


def ready(
    workspace: Workspace, *entries: hub.Entry, on_request: Callable[[], None] = lambda: None
) -> bool:
    """Whether all of these are on this computer. If not, this offers to download the rest.

    on_request: called when the visitor takes the offer.
    """
    missing = [entry for entry in entries if not hub.is_cached(entry)]
    asked: set[str] = st.session_state.setdefault("downloads", set())
    codes = {entry.code for entry in missing}
    if not missing:
        return True
    if codes <= asked:
        try:
            return all(_download(workspace, entry) for entry in missing)
        except UserError as error:
            asked -= codes  # so that the next run does not try again unasked
            st.error(md(error.message), icon=":material/cloud_off:")

    def request() -> None:
        asked.update(codes)
        on_request()

    names, size = ", ".join(e.name for e in missing), round(sum(e.megabytes for e in missing), 1)
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(
            md("Not on this computer yet: {names}. One download from Hugging Face.", names=names),
            width="stretch",
        )
        st.button(
            md("Download ({size:g} MB)", size=size),
            icon=":material/download:",
            type="primary",
            key=f"download-{missing[0].code}",
            on_click=request,
        )
    return False


def _download(workspace: Workspace, entry: hub.Entry) -> bool:
    label = Message("Downloading {name} ({size:g} MB)", name=entry.name, size=entry.megabytes)
    return not workspace.job(partial(hub.download, entry), label=label).stopped
