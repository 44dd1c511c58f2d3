"""Choose a sample, paste a text or upload files. After a refusal, the corpus stays as it was."""

import json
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
from ui.frame.kinds import Choice
from ui.frame.pages import PAGES
from ui.frame.settings import SAMPLE, UPLOAD
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.home import reading_options, requests

_OWN = "own"
_STYLE = Path(__file__).with_name("home.css").read_text("utf-8")


def _chosen(workspace: Workspace) -> str:
    return _OWN if workspace.get(UPLOAD) and workspace.upload else workspace.get(SAMPLE)


# Only shows the two settings SAMPLE and UPLOAD as one; it is never set.
_CORPUS = Choice("corpus-menu", Message("Corpus"), _chosen, options={})


def show(workspace: Workspace) -> None:
    _carry_out_request(workspace)
    with st.container(horizontal=True, vertical_alignment="center", key="picker"):
        _menu(workspace)
        _uploader()
        _paste_box(workspace)
        if st.button(tr("Start"), type="primary", icon=":material/hiking:", key="start"):
            st.switch_page(PAGES["merges"].script, query_params=workspace.address())
    with st.container(key="outcome"):  # always there, so that nothing below changes its place
        if refusal := st.session_state.get("refusal"):
            _refusal(refusal)
        if _chosen(workspace) == _OWN:
            reading_options.show(workspace, workspace.corpus)


def _refusal(reason: Message) -> None:
    text = md("{reason} The previous corpus is still in use.", reason=reason)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.error(text, icon=":material/error:")
        st.button(tr("Dismiss"), type="tertiary", on_click=st.session_state.pop, args=["refusal"])


def _carry_out_request(workspace: Workspace) -> None:
    """A click may interrupt this, so the request stays until it is done."""
    if files := st.session_state.get(f"files-{requests.round_number()}"):
        requests.make(
            upload.begin, workspace, [Upload(file.getvalue(), file.name) for file in files]
        )
    with st.container(key="request"):
        if "request" in st.session_state:
            with st.spinner(tr("Fetching the text…"), show_time=True):
                st.session_state.refusal = None
                upload.cancel(workspace)
                _attempt(st.session_state.request)
                st.session_state.round = requests.round_number() + 1
                del st.session_state.request
            if (context := get_script_run_ctx()) is not None:
                # Streamlit would otherwise hold every upload until the visit ends.
                context.uploaded_file_mgr.remove_session_files(context.session_id)
        with shell.guard():
            _attempt(partial(upload.finish, workspace))


def _attempt(work: Callable[[], None]) -> None:
    try:
        work()
    except UserError as error:
        st.session_state.refusal = error.message


def _use_sample(workspace: Workspace, code: str) -> None:
    if code == _OWN:
        workspace.use_upload(workspace.upload or workspace.corpus)
        return
    if code in CLASSICS:
        load_sample(code)  # a failed download must come before the switch
    workspace.use_sample(code)


def _use_text(workspace: Workspace, text: str) -> None:
    workspace.use_upload(read_pasted(text, tr("Pasted text"), max_bytes=host.MAX_TEXT_BYTES))
    upload.forget_files(workspace)


def _menu(workspace: Workspace) -> None:
    labels = {code: sample.title for code, sample in SAMPLES.items()}
    for code in filter(needs_download, SAMPLES):
        size = CLASSICS[code].megabytes
        labels[code] = Message("{title} ({size} MB download)", title=labels[code], size=size)
    own = {_OWN: Message("My own text")} if workspace.upload else {}
    store = partial(requests.make, _use_sample, workspace)
    with st.container(key="menu", width=275):
        controls.select(
            workspace, _CORPUS, labels=own | labels, store=store, label_visibility="collapsed"
        )


def _uploader() -> None:
    label = tr("Upload your own text")
    hint = tr("or drop text, CSV, JSON, PDF or Word files, up to {limit:g} MB", limit=_limit())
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
    key = f"paste-{own.digest if own else ''}"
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
