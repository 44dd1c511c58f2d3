"""One sentence at every stage of the trail, with the box in which it is typed."""

import random
from urllib.parse import urlencode

import streamlit as st

from core.errors import UserError
from core.locales import tr
from core.pictures.home import picture
from core.stages import another_sentence
from ui.frame import controls, player
from ui.frame.pages import PAGES
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.home import results
from ui.shared.settings import SENTENCE

_LINKED = ("merges", "embeddings", "language_model", "search")


def show(workspace: Workspace) -> None:
    _sentence_controls(workspace)
    stages: dict[str, object] = {}
    failed = False
    try:
        stages.update(results.stages(workspace))
    except UserError:
        failed = True
        raise
    finally:  # draw the stages that are ready; the shell shows the next one's progress or error
        if stages:
            _draw(workspace, stages, failed)


def _sentence_controls(workspace: Workspace) -> None:
    def shuffle() -> None:
        workspace.notices.clear()
        workspace.set(SENTENCE, another_sentence(workspace.corpus.text, random.Random()))

    with st.container(horizontal=True, vertical_alignment="center", key="sentence"):
        st.markdown(md("**Follow one sentence down the trail**"), width=275)
        controls.text(workspace, SENTENCE, label_visibility="collapsed", icon=":material/edit:")
        st.button(tr("Another"), icon=":material/shuffle:", on_click=shuffle)


def _draw(workspace: Workspace, stages: dict[str, object], failed: bool) -> None:
    address = workspace.address()

    def follow(_: str, page: str) -> None:
        if page in _LINKED:
            st.switch_page(PAGES[page].script, query_params=address)

    links = {page: f"{PAGES[page].path}?{urlencode(address)}" for page in _LINKED}
    player.show(workspace, picture(stages, links, failed=failed), on_event=follow)
