"""Asks for a visitor's own text when the settings name one that is not here."""

import streamlit as st

from core.locales import tr
from ui.frame import tab
from ui.frame.pages import PAGES
from ui.frame.settings import PINNED, SAMPLE
from ui.frame.text import md
from ui.frame.workspace import Workspace


def banner(workspace: Workspace, page: str) -> None:
    if not (workspace.awaits_upload or workspace.awaits_pinned_upload):
        return
    if tab.may_restore():
        with st.container(key="waiting-for-tab"):
            st.info(md("Looking for your text in this browser…"), icon="spinner")
    elif workspace.awaits_upload:
        _ask_for_text(workspace, page)
    else:
        _about_pinned_text(workspace)


def _ask_for_text(workspace: Workspace, page: str) -> None:
    if name := tab.name_of(workspace.values):
        text = md(
            "**{name}** could not be brought back. Upload or paste it again on Home to go on: "
            "your settings are kept.",
            name=name,
        )
    else:
        text = md(
            "This link was made with someone's own text, which a link never carries. "
            "Upload the same file on Home to see the same picture."
        )
    with st.container(horizontal=True, vertical_alignment="center", key="missing"):
        st.info(text, icon=":material/upload_file:")
        if page != "home" and st.button(tr("Upload the file"), type="primary"):
            st.switch_page(PAGES["home"].script, query_params=workspace.address())
        sample = workspace.values[SAMPLE]
        st.button(tr("Use a sample instead"), on_click=workspace.use_sample, args=[sample])


def _about_pinned_text(workspace: Workspace) -> None:
    if name := tab.name_of(workspace.values[PINNED]):
        text = md(
            "Run A cannot be shown: its text, **{name}**, could not be brought back.", name=name
        )
    else:
        text = md(
            "Run A cannot be shown: it was made with someone's own text, "
            "which a link never carries."
        )
    with st.container(horizontal=True, vertical_alignment="center", key="missing"):
        st.info(text, icon=":material/keep_off:")
        st.button(tr("Unpin A"), key="unpin-missing", on_click=workspace.unpin)
