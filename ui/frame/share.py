"""The link that opens what is on screen."""

from urllib.parse import urlencode, urlsplit

import streamlit as st

from core.locales import tr
from ui.frame import clipboard, dialogs, links
from ui.frame.parts import PARTS
from ui.frame.session import current_workspace
from ui.frame.settings import PINNED, UPLOAD
from ui.frame.text import md
from ui.frame.workspace import Workspace

_THIS_COMPUTER = {"localhost", "127.0.0.1", "::1", "0.0.0.0"}


def button(page: str) -> None:
    if dialogs.button(tr("Share"), ":material/link:", key=f"share-{page}"):
        st.dialog(tr("Share this picture"), on_dismiss=dialogs.close)(_share)()


@st.fragment(run_every=0.5)  # a player reports its step only once it has come to rest
def _share() -> None:
    workspace = current_workspace()
    url = st.context.url or ""
    st.markdown(md("This link opens the same page, settings, seed and step."))
    link_box = st.container()
    with_text = bool(workspace.values.get(UPLOAD)) and _about_own_text(workspace)
    if workspace.values.get(PINNED, {}).get(UPLOAD):
        st.info(md("Run A was made on your own text, so the link cannot show it."))
    if workspace.editions.keys() & PARTS.keys():
        st.caption(
            md(
                "No link holds a file that you brought, or your report. "
                "To hand those on, save a project on Home."
            )
        )
    if urlsplit(url).hostname in _THIS_COMPUTER:
        st.warning(md("This link works only on this computer, where the app is running."))
    link = f"{url}?{urlencode(workspace.address(with_text=with_text))}"
    with link_box:
        st.code(link, language=None, wrap_lines=True)
        clipboard.button(link, tr("Copy the link"), key="copy-link")


def _about_own_text(workspace: Workspace) -> bool:
    """Says what of the text is in the link. Returns whether the visitor puts their words in."""
    quoted = [setting for setting, value in links.quotations(workspace.values).items() if value]
    names = ", ".join(dict.fromkeys(md(setting.label) for setting in quoted))
    with_text = bool(quoted) and st.toggle(f"{md('Put these in the link too:')} {names}")
    if with_text:
        st.warning(
            md(
                "Anyone with this link can read those words, which may come from your text. "
                "It does not hold the whole file: whoever opens it is asked for that."
            )
        )
    else:
        st.info(md("The link holds none of your text. Whoever opens it is asked for the file."))
    return with_text
