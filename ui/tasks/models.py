"""The way to a task's pretrained model, and the English that it needs."""

from typing import Any

import streamlit as st

from core import hub
from ui.frame.kinds import Setting, Text
from ui.frame.text import md, verbatim
from ui.frame.workspace import Workspace
from ui.shared import download
from ui.shared.settings import SENTENCE
from ui.shared.transformer import results as neural
from ui.tasks.settings import APPROACH, RUN


def on_request(workspace: Workspace, task: str) -> hub.Loaded | None:
    """The task's model, once the visitor has asked for models to be run.

    A model takes hundreds of megabytes that all visitors share, so a mere visit loads nothing.
    """
    entry = hub.find(task)

    def request() -> None:
        workspace.set(APPROACH, workspace.get(APPROACH))  # its default would follow RUN
        workspace.set(RUN, True)

    if not download.ready(workspace, entry, on_request=request):
        return None
    if workspace.get(RUN):
        return neural.loaded(workspace, entry)
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(
            md("{name} is on this computer, ready to load.", name=entry.name), width="stretch"
        )
        st.button(md("Run the model"), icon=":material/bolt:", type="primary", on_click=request)
    return None


def offer_sentence(workspace: Workspace, box: Text, *resets: Setting[Any]) -> None:
    """A button that brings in the sentence which the other pages carry along."""

    def bring() -> None:
        workspace.set(box, sentence)
        workspace.reset(*resets)

    sentence = workspace.get(SENTENCE)
    if _looks_english(sentence):
        st.button(md("Use my sentence"), help=verbatim(sentence), on_click=bring)


def warn_unless_english(*texts: str) -> None:
    if not all(map(_looks_english, texts)):
        st.warning(md("This model reads English only, so its answer to this text means little."))


def _looks_english(text: str) -> bool:
    letters = [letter for letter in text if letter.isalpha()]
    return 2 * sum(letter.isascii() for letter in letters) >= len(letters)


def credit(code: str) -> None:
    st.caption(md("These models read English. This is {name}.", name=hub.find(code).repository))
