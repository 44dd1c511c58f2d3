"""The visitor's own say on how the corpus is cut into words."""

import streamlit as st

from core.errors import Message
from core.locales import language
from ui.frame import controls
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.shared.corpus import word_list
from ui.shared.settings import WORD_LIST

_EXAMPLES = {"en": "New York\ncan/not", "zh": "单四嫂子\n大圣/笑"}


def editor(workspace: Workspace) -> None:
    """A button for a row of controls, which opens the list."""
    with st.popover(md("Add or split words"), icon=":material/edit_note:", key="word-list"):
        controls.text(workspace, WORD_LIST, lines=5, placeholder=_EXAMPLES[language.get()])
        st.caption(
            md(
                "One on each line. A word is kept whole wherever it occurs; put / in it to split "
                "it there. This changes word counts, word vectors and the word n-gram, but not BPE."
            )
        )
        st.button(md("Apply"), key="word-list-apply")  # leaving the text box is what applies it


def offer(workspace: Workspace, word: str) -> None:
    """One click keeps a word whole that the corpus has in pieces."""
    st.button(
        md("Keep “{word}” as one word", word=word),
        icon=":material/add:",
        key=f"keep-whole-{word}",
        on_click=_add,
        args=(workspace, word),
    )


def _add(workspace: Workspace, word: str) -> None:
    """The word takes the place of any entry that splits it."""
    others = [entry for entry in word_list(workspace) if entry.replace("/", "") != word]
    listed = "\n".join([*others, word])
    if len(listed) <= WORD_LIST.longest:
        workspace.set(WORD_LIST, listed)
    else:
        workspace.notices.append(Message("The list of words is full. Remove some of them first."))
