"""The link that opens what is on screen."""

from urllib.parse import urlencode, urlsplit

import streamlit as st

from core.locales import tr
from ui.frame import dialogs
from ui.frame.session import current_workspace
from ui.frame.settings import UPLOAD
from ui.frame.text import md

_THIS_COMPUTER = {"localhost", "127.0.0.1", "::1", "0.0.0.0"}


def button(page: str) -> None:
    if dialogs.button(tr("Share"), ":material/link:", key=f"share-{page}"):
        st.dialog(tr("Share this picture"), on_dismiss=dialogs.close)(_share)()


@st.fragment(run_every=0.5)  # a player reports its step only once it has come to rest
def _share() -> None:
    workspace = current_workspace()
    url = st.context.url or ""
    st.markdown(md("This link opens the same page, settings, seed and step."))
    st.code(f"{url}?{urlencode(workspace.address())}", language=None, wrap_lines=True)
    if workspace.get(UPLOAD):
        st.info(md("The link does not carry your corpus. Whoever opens it is asked for the file."))
    if urlsplit(url).hostname in _THIS_COMPUTER:
        st.warning(md("This link works only on this computer, where the app is running."))
