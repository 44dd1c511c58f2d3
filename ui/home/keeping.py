"""Save a project, and forget what was brought."""

from functools import partial

import streamlit as st

from core.errors import UserError
from core.locales import tr
from ui.frame import tab
from ui.frame.settings import CARD
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.home import project
from ui.jobs.client import Pending, Stopped


def project_menu(workspace: Workspace) -> None:
    with st.popover(tr("Project"), icon=":material/save:", key="project"):
        try:
            _save_button(workspace)
        except UserError, Pending, Stopped:  # the page says why
            st.markdown(md("A project can be saved once its corpus is here."))
        st.caption(md("To open a project, drop its file on the upload box, on any computer."))
        st.caption(md("That box also takes word vectors and a tokenizer.json."))


def forget_button(workspace: Workspace) -> None:
    """It takes two clicks: a notice can shift the page, and put this under a hurried pointer."""
    with st.popover(tr("Forget my text"), icon=":material/delete:", type="tertiary"):
        st.markdown(
            md(
                "What you bring is kept in this browser tab, so that a reload does not lose it. "
                "This removes it from the browser and from the server, with all that was made "
                "from it."
            ),
            width=380,
        )
        if workspace.kept("report") is not None:
            st.markdown(md("Your report goes too, since it may quote the text."))
        st.button(
            tr("Remove it now"), type="primary", key="forget", on_click=tab.forget, args=[workspace]
        )


def _save_button(workspace: Workspace) -> None:
    held = [md("your settings"), *map(md, project.contents(workspace))]
    st.markdown(md("One file keeps:") + "".join(f"\n- {item}" for item in held))
    if workspace.get(CARD):
        st.caption(md("It keeps your own work, which the card has set aside."))
    st.download_button(
        tr("Save project"),
        partial(project.save, workspace),
        file_name=project.file_name(workspace),
        mime="application/octet-stream",
        icon=":material/download:",
        type="primary",
        on_click="ignore",
    )
