"""The two lines at the top of every page."""

from functools import partial

import streamlit as st

from core.errors import Message
from core.locales import tr
from ui.frame import controls, dialogs, guide, python_code, report, share
from ui.frame.pages import PAGES
from ui.frame.settings import CARD, LANGUAGE, SAMPLE, UPLOAD
from ui.frame.text import md, verbatim
from ui.frame.workspace import Workspace


def bar(workspace: Workspace, current: str) -> None:
    address = workspace.address()  # so that a link opened in a new tab has the settings
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="bar"):
        with st.container(horizontal=True, wrap=False, gap=None, key="pages"):
            for code, page in PAGES.items():
                state = "here" if code == current else "link"
                with st.container(key=f"{state}-{code}", width="content"):
                    label = "Token Trail" if code == "home" else tr(page.title)
                    icon = ":material/route:" if code == "home" else None
                    st.page_link(page.script, label=label, icon=icon, query_params=address)
        controls.segments(
            workspace,
            LANGUAGE,
            store=partial(_switch_language, workspace),
            label_visibility="collapsed",
        )
    st.session_state.page = current  # a saved picture is titled by it
    st.session_state.controls = {}  # from here on, the page's own


def heading(
    workspace: Workspace, current: str, lead: Message, python: python_code.Snippet | None
) -> None:
    address = workspace.address()
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        with st.container(key="lead"):
            st.markdown(md(lead))
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            if current == "home":
                guide.start_tour_button(workspace, "tour-from-home")
            else:
                with st.container(key="badge", width="content"):
                    name = _corpus_name(workspace)
                    st.page_link(
                        PAGES["home"].script,
                        label=name,
                        icon=":material/description:",
                        query_params=address,
                    )
            if dialogs.button(tr("Guide"), ":material/school:", key=f"guide-{current}"):
                guide.open_guide(current)
            if python is not None:
                python_code.button(current, python)
            report.button(workspace, current)
            share.button(current)
            if following := PAGES[current].next:
                with st.container(key="next", width="content"):
                    st.page_link(
                        PAGES[following].script,
                        label=md("Next: {page}", page=PAGES[following].title),
                        icon=":material/arrow_forward:",
                        icon_position="right",
                        query_params=address,
                    )


def _corpus_name(workspace: Workspace) -> str:
    if workspace.awaits_upload:
        return md(UPLOAD.label)
    if workspace.get(UPLOAD) and (upload := workspace.upload):
        return verbatim(upload.name)
    return md(SAMPLE.options[workspace.get(SAMPLE)])


def _switch_language(workspace: Workspace, language: str) -> None:
    """Move from one language's default sample to the other's, unless typed text would be lost."""
    sample = workspace.get(SAMPLE)
    on_default = sample == workspace.get(LANGUAGE) and not workspace.get(UPLOAD)
    workspace.set(LANGUAGE, language)
    if workspace.get(CARD):
        guide.apply_again(workspace)
    elif on_default and not workspace.has_typed:
        workspace.use_sample(language)
    else:
        workspace.set(SAMPLE, sample)  # its default would follow the language
