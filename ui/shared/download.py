"""Asks before a pretrained model is downloaded, says how large it is, and shows the progress."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import streamlit as st

from core import hub
from core.errors import Message, UserError
from core.progress import OnProgress
from ui.frame.text import md
from ui.frame.workspace import Workspace

# Part of a job's key, so that a model that was deleted since is fetched again.
_times_downloaded = Counter[str]()


def ready(
    workspace: Workspace, *entries: hub.Entry, on_request: Callable[[], None] = lambda: None
) -> bool:
    """Whether all of these are on this computer. If not, this offers to download the rest.

    on_request: called when the visitor takes the offer.
    """
    missing = [entry for entry in entries if not hub.is_cached(entry)]
    asked: set[str] = st.session_state.setdefault("downloads", set())
    failures: dict[str, Message] = st.session_state.setdefault("failed downloads", {})
    codes = {entry.code for entry in missing}
    if not missing:
        return True
    if codes <= asked:
        try:
            for entry in missing:
                _download(workspace, entry)
        except UserError as error:
            failures[missing[-1].code] = error.message
            asked -= codes  # so that the next run does not try again unasked
        else:
            asked -= codes
            return True
    if failure := failures.get(missing[-1].code):
        st.error(md(failure), icon=":material/cloud_off:")

    def request() -> None:
        failures.pop(missing[-1].code, None)
        asked.update(codes)
        on_request()

    names, size = ", ".join(e.name for e in missing), round(sum(e.megabytes for e in missing), 1)
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(
            md("Not on this computer yet: {names}. One download from Hugging Face.", names=names),
            width="stretch",
        )
        st.button(
            md("Try again ({size:g} MB)", size=size)
            if failure
            else md("Download ({size:g} MB)", size=size),
            icon=":material/download:",
            type="primary",
            key=f"download-{missing[0].code}",
            on_click=request,
        )
    return False


def _download(workspace: Workspace, entry: hub.Entry) -> None:
    label = Message("Downloading {name} ({size:g} MB)", name=entry.name, size=entry.megabytes)
    call = partial(_download_whole, entry)
    workspace.job(call, label=label, same_as=(call, _times_downloaded[entry.code]))


def _download_whole(entry: hub.Entry, *, on_progress: OnProgress) -> None:
    """Half a model is no result, so a stopped download must not be shown as an unfinished one."""
    if hub.download(entry, on_progress=on_progress).stopped:
        raise UserError("You stopped this before it had a result.")
    _times_downloaded[entry.code] += 1
