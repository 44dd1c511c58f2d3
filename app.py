"""Home: choose a corpus, and see the trail ahead."""

import streamlit as st

from core.errors import Message
from ui import trail
from ui.frame import shell
from ui.home import corpus_picker, corpus_summary, overview
from ui.home.settings import CORPUS_FIRST

LEAD = Message("Watch your own text become tokens, vectors and new text.")

with trail.page("home", LEAD) as workspace:
    corpus_picker.show(workspace)
    _ = workspace.corpus  # a linked classic may have to be downloaded first
    views = [overview, corpus_summary]
    for view in reversed(views) if workspace.get(CORPUS_FIRST) else views:
        # In a container each, so that a progress bar in one never moves the other.
        with st.container(gap="xsmall"), shell.guard():
            view.show(workspace)
