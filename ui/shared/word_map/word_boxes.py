"""Boxes in which to type words, and what to say about a word that is unknown or rare."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from core.embeddings import WordVectors, queries
from core.errors import Message, UserError
from core.locales import tr
from ui.frame import controls
from ui.frame.kinds import Text
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.shared.word_map.figures import Part


def bare_row(key: str) -> Any:
    """As `controls.row`, for controls with no label above them."""
    return st.container(horizontal=True, vertical_alignment="center", key=f"row-{key}")


def ask_words(
    workspace: Workspace, settings: Sequence[Text], suggested: Sequence[str]
) -> list[str]:
    """A labelled box for each word. An empty one stands for its suggestion."""
    words = []
    for setting, suggestion in zip(settings, suggested, strict=True):
        with st.container(
            horizontal=True, vertical_alignment="center", width="content", wrap=False
        ):
            st.text(tr(setting.label))
            options: Part = {
                "placeholder": suggestion,
                "label_visibility": "collapsed",
                "width": 140,
            }
            typed = controls.text(workspace, setting, **options)
        words.append(typed or suggestion)
    return words


def all_have_vectors(workspace: Workspace, space: WordVectors, words: dict[Text, str]) -> bool:
    """If a word has none, say why and offer near spellings."""
    for setting, word in words.items():
        try:
            space.vector(word)
        except UserError as error:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.warning(md(error.message), icon=":material/search_off:")
                for number, spelling in enumerate(queries.near_spellings(space, word, 3)):
                    st.button(
                        md("{word}?", word=spelling),
                        key=f"spelling-{number}",
                        on_click=workspace.set,
                        args=(setting, space.spelling(spelling)),
                    )
            return False
    return True


def say_doubts(*doubts: Message | None) -> None:
    if said := [md(doubt) for doubt in doubts if doubt]:
        st.caption(":material/info: " + " ".join(said))
