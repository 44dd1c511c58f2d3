"""The frame around every page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import ParamSpec

import streamlit as st

from core.errors import Message, UserError
from core.locales import tr
from core.pictures.player import bundle
from ui.frame import guide, navigation, upload, waiting, warm_up
from ui.frame.pages import PAGES
from ui.frame.python_code import Snippet
from ui.frame.session import current_workspace, write_address
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.jobs.client import Pending, Stopped

Arguments = ParamSpec("Arguments")

_HERE = Path(__file__).parent
# Our own file: Streamlit would fetch a named icon from the internet.
_ICON = (_HERE / "icon.svg").read_text()
_HEAD = "<div id='head'></div><style>{}{}</style><script>{}</script>".format(
    (_HERE / "shell.css").read_text("utf-8"), bundle.CHIPS, (_HERE / "shell.js").read_text("utf-8")
)


@contextmanager
def page(code: str, lead: Message, *, python: Snippet | None = None) -> Iterator[Workspace]:
    """Each page runs inside this. `lead` is the one sentence that says what to look at.

    `python` writes the lines that reproduce what is on screen.
    """
    workspace = current_workspace()
    workspace.client.start_run()
    st.session_state.waits = 0
    title = f"{tr(PAGES[code].title)} · Token Trail"
    st.set_page_config(page_title=title, page_icon=_ICON, layout="wide")
    st.html(_HEAD, unsafe_allow_javascript=True)
    write_address(workspace)
    navigation.bar(workspace, code)
    navigation.heading(workspace, code, lead, python)
    if code != "home" and upload.is_waiting(workspace):
        _finish_upload(workspace)
    banners = st.container(key="banners")
    with banners:
        guide.banner(workspace)
        _notices(workspace, code)
    with guard():
        yield workspace
        warm_up.start()  # only once this page has all that it needs
    with banners:
        for job in workspace.client.shown_stopped:
            waiting.stopped_early(workspace, job)
    write_address(workspace)


@contextmanager
def guard() -> Iterator[None]:
    """If the block meets a UserError or an unfinished job, show that in its place and go on."""
    try:
        yield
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
        with guard():
            draw(*args, **kwargs)
        write_address(workspace)

    return guarded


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


def _notices(workspace: Workspace, code: str) -> None:
    for notice in workspace.notices:
        st.warning(md(notice), icon=":material/link_off:")
    if workspace.awaits_upload:
        st.info(
            md(
                "This link was made with someone's own text, which a link never carries. "
                "Upload the same file on Home to see the same picture. "
                "Until then, this is a sample."
            ),
            icon=":material/upload_file:",
        )
        if code != "home":
            st.page_link(PAGES["home"].script, label=tr("Upload the file"))
