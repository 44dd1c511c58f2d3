"""Ties a workspace to a browser tab and its address."""

from functools import partial
from typing import cast

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.locales import language
from ui.frame.settings import LANGUAGE
from ui.frame.workspace import SERVER, Workspace
from ui.jobs.client import QueueClient
from ui.jobs.visitor import Visitor

# A job that ends within this many seconds never shows a progress bar.
PATIENCE = 0.6


def current_workspace() -> Workspace:
    """This tab's workspace. Messages are from now on given in its language."""
    if "workspace" not in st.session_state:
        st.session_state.workspace = _new_workspace()
    workspace = cast(Workspace, st.session_state.workspace)
    language.set(workspace.get(LANGUAGE))
    return workspace


def write_address(workspace: Workspace) -> None:
    if st.query_params.to_dict() != (address := workspace.address()):
        st.query_params.from_dict(address)


def _new_workspace() -> Workspace:
    context = get_script_run_ctx()
    assert context is not None
    visitor = Visitor(partial(_is_connected, context.session_id))
    workspace = Workspace(QueueClient(SERVER, visitor, PATIENCE))
    if (st.context.locale or "").startswith("zh"):
        workspace.set(LANGUAGE, "zh")
    workspace.read_address(st.query_params.to_dict())
    return workspace


def _is_connected(session_id: str) -> bool:
    return not runtime.exists() or runtime.get_instance().is_active_session(session_id)
