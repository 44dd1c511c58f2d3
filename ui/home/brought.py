"""Hands the files that arrive on Home to whatever can read them."""

import streamlit as st

from core.corpus import Upload
from core.errors import Message, UserError
from core.project import is_project
from ui.frame import upload
from ui.frame.workspace import Workspace
from ui.home import project


def take(workspace: Workspace, files: list[Upload]) -> None:
    """Raises UserError, and changes nothing, if they cannot be taken."""
    if any(is_project(file.data, file.name) for file in files):
        if len(files) > 1:
            raise UserError("A project is opened alone. Choose it without the other files.")
        project.open_file(workspace, files[0])
        st.session_state.opened = Message("Opened the project {name}.", name=files[0].name)
    else:
        upload.begin(workspace, files)
