"""How an upload was read, and the choices that read it otherwise."""

import streamlit as st

from core.corpus import Corpus, Source
from core.corpus.columns import ALL_COLUMNS
from core.corpus.plain import ENCODINGS, encoding_label
from core.locales import language, tr
from ui.frame import upload
from ui.frame.changes import when_changed
from ui.frame.text import md, verbatim
from ui.frame.workspace import Workspace
from ui.home import requests

_MOST_COLUMNS = 50


def show(workspace: Workspace, corpus: Corpus) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="read"):
        size = md("{count:,} characters", count=len(corpus.text))
        st.markdown(
            f":material/check_circle: **{verbatim(corpus.name)}** · {size}", width="stretch"
        )
        source = _pick_source(corpus)
        if source is not None and source.encoding:
            encodings = {source.encoding: encoding_label(source.encoding)} | ENCODINGS
            shown = {
                code: tr("Read as {encoding}", encoding=name) for code, name in encodings.items()
            }
            _override(workspace, source, "encoding", tr("Text encoding"), shown)
        if source is not None and len(source.columns) > 1:
            names = [*source.columns[:_MOST_COLUMNS], source.column or ALL_COLUMNS]
            shown = {name: tr("Column: {name}", name=name) for name in names}
            shown[ALL_COLUMNS] = tr("All columns")
            _override(workspace, source, "column", tr("Text column"), shown)
    if corpus.notices:
        with st.container(key="read-notices"):
            st.warning("  \n".join(map(md, corpus.notices)), icon=":material/info:")


def _pick_source(corpus: Corpus) -> Source | None:
    if len(corpus.sources) <= 1:
        return next(iter(corpus.sources), None)
    by_name = {source.name: source for source in corpus.sources}
    return by_name[st.selectbox(tr("File"), by_name, label_visibility="collapsed", width=200)]


def _override(
    workspace: Workspace, source: Source, field: str, label: str, options: dict[str, str]
) -> None:
    value = getattr(source, field)
    key = f"{field}-{requests.round_number()}-{language.get()}-{source.name}-{value}"

    def read_again(chosen: str) -> None:
        requests.make(upload.begin_again, workspace, source.name, {field: chosen})

    st.selectbox(
        label,
        list(options),
        index=list(options).index(value),
        format_func=options.__getitem__,
        key=key,
        on_change=when_changed(lambda: st.session_state[key], value, read_again),
        label_visibility="collapsed",
        width=220,
    )
