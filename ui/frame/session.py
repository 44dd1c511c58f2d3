"""Ties a workspace to a browser tab and its address."""

from typing import cast

import streamlit as st

from core.corpus.samples import SAMPLES
from core.locales import language
from ui.frame import connection
from ui.frame.settings import LANGUAGE, SAMPLE
from ui.frame.work import SERVER
from ui.frame.workspace import Workspace


def current_workspace() -> Workspace:
    """This tab's workspace. Messages are from now on given in its language."""
    if "workspace" not in st.session_state:
        # An overlapping run of the page may be first.
        st.session_state.setdefault("workspace", _new_workspace())
    workspace = cast(Workspace, st.session_state.workspace)
    language.set(workspace.values[LANGUAGE])
    return workspace


def write_address(workspace: Workspace) -> None:
    if st.query_params.to_dict() != (address := workspace.address()):
        st.query_params.from_dict(address)


def _new_workspace() -> Workspace:
    workspace, address = Workspace(connection.new_client(SERVER)), st.query_params.to_dict()
    if (st.context.locale or "").startswith("zh"):
        workspace.set(LANGUAGE, "zh")
    course = [code for code, sample in SAMPLES.items() if sample.path]
    if len(course) == 1 and not address:  # as after `tokentrail book.txt`
        workspace.set(SAMPLE, course[0])
    workspace.read_address(address)
    return workspace
