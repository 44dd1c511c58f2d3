"""Hands the files that arrive on Home to whatever can read them."""

import streamlit as st

from core.corpus import Upload
from core.errors import Message, UserError
from core.project import is_project
from ui.embeddings import bring as vectors
from ui.encoding import bring as tokenizer
from ui.frame import upload
from ui.frame.pages import PAGES
from ui.frame.workspace import Workspace
from ui.home import project

_READERS = {"encoding": tokenizer, "embeddings": vectors}  # by the page that shows what they read


def take(workspace: Workspace, files: list[Upload]) -> None:
    """Raises UserError, and changes nothing, if they cannot be taken."""
    if any(is_project(file.data, file.name) for file in files):
        if len(files) > 1:
            raise UserError("A project is opened alone. Choose it without the other files.")
        project.open_file(workspace, files[0])
        st.session_state.opened = Message("Opened the project {name}.", name=files[0].name)
        return
    for page, reader in _READERS.items():
        if reader.claims(files):
            reader.take(workspace, files)
            st.session_state.shown_on = page
            return
    upload.begin(workspace, files)


def go_to_its_page(workspace: Workspace) -> None:
    """Vectors and tokenizers have no place on Home."""
    if page := st.session_state.pop("shown_on", None):
        st.switch_page(PAGES[page].script, query_params=workspace.address())
