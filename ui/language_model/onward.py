"""The way from a model to the pages that write with it."""

import streamlit as st

from core.locales import tr
from ui.frame.pages import PAGES
from ui.frame.workspace import Workspace
from ui.shared.decoding.settings import MODEL, TREE_MARKS


def write_button(workspace: Workspace, code: str) -> None:
    titles = {page: tr(PAGES[page].title) for page in ("search", "sampling")}
    page = st.menu_button(
        tr("Write with this model"),
        list(titles),
        format_func=titles.__getitem__,
        icon=":material/edit:",
        key="write-with-model",
    )
    if page is not None:
        workspace.set(MODEL, code)
        workspace.reset(*TREE_MARKS)
        st.switch_page(PAGES[page].script, query_params=workspace.address())
