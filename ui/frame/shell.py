"""The frame around every page."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from uuid import uuid4

import streamlit as st
from streamlit.errors import FragmentHandledException

from core.errors import Message, UserError
from core.locales import language_tag, tr
from core.pictures.player import bundle
from ui.frame import guide, missing, navigation, streamlit_words, tab, upload, waiting, warm_up
from ui.frame.pages import PAGES
from ui.frame.python_code import Snippet
from ui.frame.session import current_workspace, write_address
from ui.frame.text import md
from ui.frame.workspace import TextMissing, Workspace
from ui.jobs.client import Pending, Stopped

_HERE = Path(__file__).parent
# Our own file: Streamlit would fetch a named icon from the internet.
_ICON = (_HERE / "icon.svg").read_text()
_STYLE, _UNSEEN, _SCRIPT = (
    "".join((_HERE / name).read_text("utf-8") for name in names)
    for names in (
        ["shell.css", "scrolling.css"],
        ["unseen.css"],
        ["shell.js", "scrolling.js", "streamlit_words.js"],
    )
)
_FAULT = Message(
    "Something went wrong in Token Trail. Your text and settings are kept: change a setting or "
    "reload the page. The details are in the server's log."
)


@contextmanager
def page(code: str, lead: Message, *, python: Snippet | None = None) -> Iterator[Workspace]:
    """Each page runs inside this. `lead` is the one sentence that says what to look at.

    `python` writes the lines that reproduce what is on screen.
    """
    workspace = current_workspace()
    workspace.start_run()
    warm_up.watch_the_cache()
    title = f"{tr(PAGES[code].title)} · Token Trail"
    st.set_page_config(page_title=title, page_icon=_ICON, layout="wide")
    st.html(_head(), unsafe_allow_javascript=True)
    write_address(workspace)
    tab.connect(workspace)
    navigation.bar(workspace, code)
    navigation.heading(workspace, code, lead, python)
    if code != "home" and upload.is_waiting(workspace):
        _finish_upload(workspace)
    banners = st.container(key="banners")
    with banners:
        guide.banner(workspace, code)
        for notice in list(workspace.notices):
            st.warning(md(notice), icon=":material/info:")
        missing.banner(workspace, code)
    workspace.consulted.clear()
    with _worded_faults(), guard():
        yield workspace
    if workspace.end_run():
        warm_up.start_thread()
    with banners:
        for job in workspace.shown_stopped:
            waiting.stopped_early(workspace, job)
    tab.catch_up(workspace)
    write_address(workspace)


@contextmanager
def guard() -> Iterator[None]:
    """If the block meets a UserError or an unfinished job, show that in its place and go on."""
    try:
        yield
    except TextMissing:
        pass  # the banner asks for it
    except UserError as error:
        st.error(md(error.message), icon=":material/error:")
    except Pending as pending:
        waiting.progress(pending)
    except Stopped as stopped:
        waiting.stopped(current_workspace(), stopped.job)


def fragment[**Arguments](draw: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """`st.fragment`, with the language, the guard and the address looked after."""

    @st.fragment
    @wraps(draw)
    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        workspace = current_workspace()
        with _worded_faults(), guard():
            draw(*args, **kwargs)
        tab.catch_up(workspace)
        write_address(workspace)

    return guarded


def _head() -> str:
    # A fault in a widget's callback comes before the page runs, so shell.js keeps this style.
    unseen = f":root{{--fault:{json.dumps(tr(_FAULT), ensure_ascii=False)}}}{_UNSEEN}"
    translate = (
        f"document.documentElement.lang = '{language_tag()}';"
        f"translateStreamlit({json.dumps(streamlit_words.translations(), ensure_ascii=False)});"
    )
    return (
        f"<div id='head'></div><style>{_STYLE}{bundle.CHIPS}</style>"
        f"<script>{_SCRIPT}keepStyle({json.dumps(unseen)});{translate}</script>"
    )


@contextmanager
def _worded_faults() -> Iterator[None]:
    """Streamlit logs the exception. `showErrorDetails` keeps it from the browser."""
    try:
        yield
    except FragmentHandledException:
        raise
    except Exception:
        with st.container(key=f"fault-{uuid4().hex}"):
            st.error(md(_FAULT), icon=":material/error:")
        raise


def _finish_upload(workspace: Workspace) -> None:
    """The visitor left Home while their files were being read. Show nothing of the old corpus."""
    try:
        upload.finish(workspace)
    except Pending as pending:
        waiting.progress(pending)
        st.stop()
    except UserError as error:
        st.session_state.refusal = error.message
        st.switch_page(PAGES["home"].script, query_params=workspace.address())
    st.rerun()
