"""Boxes in which to type words, and what to say about a word that is unknown or rare."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from core.embeddings import WordVectors, queries
from core.errors import Message, UserError
from core.locales import tr
from ui.frame import controls
from ui.frame.kinds import Text
from ui.frame.text import md
from ui.frame.workspace import Workspace

# Says why a word has no vector, and may draw a button that mends it. None leaves it to the vectors.
Explain = Callable[[str], Message | None]


def bare_row(key: str) -> Any:
    """As `controls.row`, for controls with no label above them."""
    return st.container(horizontal=True, vertical_alignment="center", key=f"row-{key}")


def ask_words(
    workspace: Workspace, settings: Sequence[Text], suggested: Sequence[str]
) -> list[str]:
    """A labelled box for each word. An empty one stands for its suggestion."""
    for setting, suggestion in zip(settings, suggested, strict=True):
        with st.container(
            horizontal=True, vertical_alignment="center", width="content", wrap=False
        ):
            st.text(tr(setting.label))
            options: dict[str, Any] = {
                "placeholder": suggestion,
                "label_visibility": "collapsed",
                "width": 140,
            }
            controls.text(workspace, setting, **options)
    return words_asked(workspace, settings, suggested)


def words_asked(
    workspace: Workspace, settings: Sequence[Text], suggested: Sequence[str]
) -> list[str]:
    return [
        workspace.get(setting).strip() or word
        for setting, word in zip(settings, suggested, strict=True)
    ]


def all_have_vectors(
    workspace: Workspace, space: WordVectors, words: dict[Text, str], explain: Explain | None = None
) -> bool:
    """If a word has none, say why and offer near spellings."""
    for setting, word in words.items():
        try:
            space.vector(word)
        except UserError as error:
            with st.container(horizontal=True, vertical_alignment="center"):
                place = st.empty()
                reason = (explain and explain(word)) or error.message
                place.warning(md(reason), icon=":material/search_off:")
                for number, spelling in enumerate(queries.near_spellings(space, word, 3)):
                    st.button(
                        md("{word}?", word=spelling),
                        key=f"spelling-{number}",
                        on_click=workspace.set,
                        args=(setting, space.spelling(spelling)),
                    )
            return False
    return True


def say_caveats(*caveats: Message | None) -> None:
    if said := [md(caveat) for caveat in caveats if caveat]:
        st.caption(":material/info: " + " ".join(said))
