"""Pin a run as A, and name what differs in the current run, B."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from core.locales import tr
from ui.frame.kinds import Setting
from ui.frame.workspace import Workspace


def control(workspace: Workspace, settings: Sequence[Setting[Any]]) -> Workspace | None:
    """Draws the button, for a page whose result follows from `settings`. Returns run A, if any."""
    if workspace.pinned is None:
        st.button(tr("Pin as A"), icon=":material/keep:", key="pin", on_click=workspace.pin)
    else:
        st.button(tr("Unpin A"), icon=":material/keep_off:", key="unpin", on_click=workspace.unpin)
    return workspace.pinned
