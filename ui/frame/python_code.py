"""Copy as Python: the lines that reproduce what is on screen."""

from collections.abc import Callable

import streamlit as st

from core.corpus import Corpus, Source
from core.corpus.samples import SAMPLES
from core.errors import UserError
from core.locales import tr
from ui.frame import clipboard, dialogs, waiting
from ui.frame.session import current_workspace
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.jobs.client import Pending, Stopped

# A page's own lines. They start from `tt` and `text`, and leave what the page shows in `result`.
Snippet = Callable[[Workspace], str]

SAVED_TEXT = "token-trail-text.txt"
_LONGEST_LITERAL = 1000  # characters of a pasted text that stand in the code itself
_IMPORT = "import tokentrail as tt\n"
_IMPORT_WITH_PATH = f"from pathlib import Path\n\n{_IMPORT}"


def program(snippet: Snippet, workspace: Workspace, *, has_files: bool = True) -> str:
    """Unless the reader `has_files`, the text is read from SAVED_TEXT, which the dialog offers."""
    return f"{_prelude(workspace.corpus, has_files)}\n{snippet(workspace).strip()}\n"


def button(page: str, snippet: Snippet) -> None:
    if dialogs.button("Python", ":material/code:", key=f"python-{page}"):
        st.dialog(tr("Copy as Python"), width="medium", on_dismiss=dialogs.close)(_dialog)(snippet)


def _dialog(snippet: Snippet) -> None:
    """A snippet may name a value that follows from a result, so it can meet an unfinished job."""
    workspace = current_workspace()
    try:
        _show(snippet, workspace)
    except Pending as pending:
        waiting.progress(pending)
    except Stopped as stopped:
        waiting.stopped(workspace, stopped.job)
    except UserError as error:
        st.info(md(error.message), icon=":material/info:")


def _show(snippet: Snippet, workspace: Workspace) -> None:
    corpus, code_box, has_files = workspace.corpus, st.container(), False
    if _comes_from_files(corpus):
        has_files = not st.toggle(md("I do not have {name}", name=corpus.name))
    code = program(snippet, workspace, has_files=has_files)
    code_box.code(code, wrap_lines=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        clipboard.button(code, tr("Copy the code"), key="copy-code")
        if f"Path({SAVED_TEXT!r})" in code:
            label, icon = tr("Save the text"), ":material/download:"
            st.download_button(label, corpus.text.encode, SAVED_TEXT, icon=icon, on_click="ignore")
        if code.startswith(_IMPORT_WITH_PATH):
            st.caption(md("Run it in the folder that holds the text."), width="content")
    if workspace.shown_stopped:
        st.caption(md("You stopped this run early. The code runs it to the end."))


def _prelude(corpus: Corpus, has_files: bool) -> str:
    """The imports, and the lines that leave the corpus in `text`."""
    if corpus.sample is not None and SAMPLES[corpus.sample].path is None:
        return f"{_IMPORT}\ntext = tt.load_sample({corpus.sample!r}).text"
    if not (has_files and _comes_from_files(corpus)):
        if len(corpus.text) <= _LONGEST_LITERAL:
            return f"{_IMPORT}\ntext = {corpus.text!r}"
        return f"{_IMPORT_WITH_PATH}\ntext = Path({SAVED_TEXT!r}).read_bytes().decode()"
    if len(corpus.sources) == 1:
        return f"{_IMPORT_WITH_PATH}\ntext = tt.read_corpus({_arguments(corpus.sources[0])}).text"
    uploads = "".join(f"    Upload({_arguments(source)}),\n" for source in corpus.sources)
    return (
        f"{_IMPORT_WITH_PATH}from tokentrail.core.corpus import Upload, read_files\n\n"
        f"files = [\n{uploads}]\ntext = read_files(files).text"
    )


def _comes_from_files(corpus: Corpus) -> bool:
    """Files that one folder can hold: no two have the same name."""
    return 0 < len(corpus.sources) == len({source.name for source in corpus.sources})


def _arguments(source: Source) -> str:
    chosen = "".join(f", {name}={value!r}" for name, value in source.options.items())
    return f"Path({source.name!r}).read_bytes(), {source.name!r}{chosen}"
