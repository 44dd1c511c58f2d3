"""Copy as Python: the lines that reproduce what is on screen."""

from collections.abc import Callable

import streamlit as st

from core.locales import tr
from ui.frame import dialogs
from ui.frame.session import current_workspace
from ui.frame.workspace import Workspace

# A page's own lines. They start from `tt` and `text`, and leave what the page shows in `result`.
Snippet = Callable[[Workspace], str]


def program(snippet: Snippet, workspace: Workspace) -> str:
    source = f"text = tt.load_sample({workspace.corpus.sample!r}).text"
    return f"import tokentrail as tt\n\n{source}\n{snippet(workspace).strip()}\n"


def button(page: str, snippet: Snippet) -> None:
    if dialogs.button("Python", ":material/code:", key=f"python-{page}"):
        st.dialog(tr("Copy as Python"), width="medium", on_dismiss=dialogs.close)(_show)(snippet)


def _show(snippet: Snippet) -> None:
    st.code(program(snippet, current_workspace()))
