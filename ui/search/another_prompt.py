"""The button that looks for another prompt on which greedy loses."""

import streamlit as st

from core.locales import tr
from ui.frame import shell
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.search import results
from ui.shared.decoding import model_picker
from ui.shared.decoding.prompted import Prompted


def button(workspace: Workspace) -> None:
    hint = md("Looks through the corpus for another prompt on which greedy loses.")
    if st.button(tr("Find another prompt"), icon=":material/casino:", type="tertiary", help=hint):
        st.session_state.seeking = workspace.address()


def carry_out(workspace: Workspace, start: Prompted) -> None:
    """A click may take several runs of the page, and any change calls it off."""
    if st.session_state.get("seeking") != workspace.address():
        st.session_state.seeking = None
        return
    with shell.guard():
        wins = results.next_beam_win(workspace, start)
        if wins.stopped:
            return  # the click stands, for "Start again"
        st.session_state.seeking = None
        if wins.prompts:
            model_picker.use_prompt(workspace, wins.prompts[0])
            st.rerun()
        text = md(
            "Greedy did not clearly lose on the {count} other {count:prompt|prompts} tried. "
            "Try a wider or deeper beam.",
            count=wins.tried,
        )
        st.info(text)
