"""Choose a sample, paste a text or upload files. After a refusal, the corpus stays as it was."""

import json
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.corpus import Upload, read_pasted
from core.corpus.classics import CLASSICS
from core.corpus.samples import SAMPLES, load_sample, needs_download
from core.errors import Message, UserError
from core.locales import tr
from ui import host
from ui.frame import controls, shell, upload
from ui.frame.kinds import Choice, Inputs
from ui.frame.pages import PAGES
from ui.frame.parts import PARTS
from ui.frame.settings import SAMPLE, UPLOAD
from ui.frame.text import md
from ui.frame.workspace import OWN_TEXT, Workspace
from ui.home import brought, keeping, lost_files, reading_options, requests

_OWN = "own"
_STYLE = Path(__file__).with_name("home.css").read_text("utf-8")


def _chosen(workspace: Inputs) -> str:
    return _OWN if workspace.get(UPLOAD) else workspace.get(SAMPLE)


# Only shows the two settings SAMPLE and UPLOAD as one; it is never set.
_CORPUS = Choice("corpus-menu", Message("Corpus"), _chosen, options={})


def show(workspace: Workspace) -> None:
    _carry_out_request(workspace)
    with st.container(horizontal=True, vertical_alignment="center", key="picker"):
        _menu(workspace)
        _uploader()
        _paste_box(workspace)
        keeping.project_menu(workspace)
        if st.button(tr("Start"), type="primary", icon=":material/hiking:", key="start"):
            st.switch_page(PAGES["merges"].script, query_params=workspace.address())
    lost_files.watch()
    with st.container(key="outcome"):  # always there, so that nothing below changes its place
        lost_files.show()
        if refusal := st.session_state.get("refusal"):
            _refusal(workspace, refusal)
        if opened := st.session_state.get("opened"):
            _dismissible(st.success, md(opened), ":material/check_circle:", "opened")
        if _has_brought(workspace):
            _what_was_brought(workspace)


def _has_brought(workspace: Workspace) -> bool:
    return any(
        name in PARTS or hasattr(workspace.kept(name), "digest")
        for name in workspace.editions.keys() - {"report"}
        if not hasattr(workspace.kept(name), "made_from")
    )


def _what_was_brought(workspace: Workspace) -> None:
    with st.container(horizontal=True, horizontal_alignment="right", key="brought"):
        if _chosen(workspace) == _OWN and not workspace.awaits_upload:
            with st.container(key="reading"):
                reading_options.show(workspace, workspace.corpus)
        keeping.forget_button(workspace)


def _refusal(workspace: Workspace, reason: Message) -> None:
    if not workspace.awaits_upload:
        reason = Message("{reason} The previous corpus is still in use.", reason=reason)
    _dismissible(st.error, md(reason), ":material/error:", "refusal")


def _dismissible(alert: Callable[..., object], text: str, icon: str, name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        alert(text, icon=icon)
        dismiss = partial(st.session_state.pop, name, None)
        st.button(tr("Dismiss"), type="tertiary", key=f"dismiss-{name}", on_click=dismiss)


def _carry_out_request(workspace: Workspace) -> None:
    """A click may interrupt this, so the request stays until it is done."""
    before = workspace.state, workspace.editions.get(OWN_TEXT)
    with st.container(key="request"):
        with st.session_state.setdefault("request-turn", threading.Lock()):
            files = st.session_state.get(f"files-{requests.round_number()}")
            if files:
                uploads = [Upload(file.getvalue(), file.name) for file in files]
                requests.make(brought.take, workspace, uploads)
            elif "request" in st.session_state:
                lost_files.dismiss()
            if request := st.session_state.get("request"):
                _carry_out(workspace, request)
        with shell.guard():
            _attempt(partial(upload.finish, workspace))
    brought.go_to_its_page(workspace)
    if before != (workspace.state, workspace.editions.get(OWN_TEXT)):
        st.rerun()  # the frame above has the old corpus in its links and banners


def _carry_out(workspace: Workspace, request: Callable[[], None]) -> None:
    with st.spinner(tr("Fetching the text…"), show_time=True):
        st.session_state.refusal = st.session_state.opened = None
        upload.cancel(workspace)
        _attempt(request)
        requests.next_round()
        del st.session_state.request
    if (context := get_script_run_ctx()) is not None:
        # Streamlit would otherwise hold every upload until the visit ends.
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def _attempt(work: Callable[[], None]) -> None:
    try:
        work()
    except UserError as error:
        st.session_state.refusal = error.message


def _use_sample(workspace: Workspace, code: str) -> None:
    if code == _OWN:
        workspace.use_own_text()
        return
    if code in CLASSICS:
        load_sample(code)  # a failed download must come before the switch
    workspace.use_sample(code)


def _use_text(workspace: Workspace, text: str) -> None:
    workspace.use_upload(read_pasted(text, tr("Pasted text"), max_bytes=host.MAX_TEXT_BYTES))
    upload.forget_files(workspace)


def _menu(workspace: Workspace) -> None:
    course_first = sorted(SAMPLES, key=lambda code: SAMPLES[code].path is None)
    labels = {code: SAMPLES[code].title for code in course_first}
    for code in filter(needs_download, SAMPLES):
        size = CLASSICS[code].megabytes
        labels[code] = Message("{title} ({size} MB download)", title=labels[code], size=size)
    own = {_OWN: Message("My own text")} if workspace.upload or workspace.get(UPLOAD) else {}
    store = partial(requests.make, _use_sample, workspace)
    with st.container(key="menu", width=275):
        controls.select(
            workspace, _CORPUS, labels=own | labels, store=store, label_visibility="collapsed"
        )


def _uploader() -> None:
    label = tr("Upload your own text")
    hint = tr(
        "or drop PDF, Word, EPUB, tables or a zip: up to {limit:g} MB of text", limit=_limit()
    )
    # Streamlit's own words in the uploader are English only, so the style sheet replaces them.
    words = {"upload": label, "hint": hint}
    variables = "".join(f"--{k}:{json.dumps(v, ensure_ascii=False)};" for k, v in words.items())
    st.html(f"<style>.st-key-picker{{{variables}}}{_STYLE}</style>")
    st.file_uploader(
        label,
        accept_multiple_files=True,
        key=f"files-{requests.round_number()}",
        label_visibility="collapsed",
    )


def _limit() -> float:
    return host.MAX_TEXT_BYTES / host.MEGABYTE


def _paste_box(workspace: Workspace) -> None:
    own = workspace.upload
    # A new key after a text is taken closes the box; after a refusal the text is still there.
    key = f"paste-{own.digest[:8] if own else ''}"
    with (
        st.popover(tr("Paste"), icon=":material/content_paste:", key=key),
        st.form(f"{key}-form", border=False),
    ):
        st.text_area(tr("Paste or type a text"), height=220, width=520, key=f"{key}-text")
        st.form_submit_button(
            tr("Use this text"),
            type="primary",
            on_click=lambda: requests.make(_use_text, workspace, st.session_state[f"{key}-text"]),
        )
