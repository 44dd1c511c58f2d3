"""How an upload was read, and the choices that read it otherwise."""

from functools import partial

import streamlit as st

from core.corpus import Corpus, Source
from core.corpus.columns import ALL_COLUMNS
from core.corpus.delimited import SEPARATORS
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
        if source is not None:
            _options(workspace, source)
    if corpus.notices:
        with st.container(key="read-notices"):
            st.warning("  \n".join(map(md, corpus.notices)), icon=":material/info:")


def _pick_source(corpus: Corpus) -> Source | None:
    if len(corpus.sources) <= 1:
        return next(iter(corpus.sources), None)
    by_name = {source.name: source for source in corpus.sources}
    return by_name[st.selectbox(tr("File"), by_name, label_visibility="collapsed", width=200)]


def _options(workspace: Workspace, source: Source) -> None:
    if source.encoding:
        encodings = {source.encoding: encoding_label(source.encoding)} | ENCODINGS
        shown = {code: tr("Read as {encoding}", encoding=name) for code, name in encodings.items()}
        _menu(workspace, source, "encoding", tr("Text encoding"), shown, source.encoding)
    if source.sheets and source.sheet:
        shown = {name: tr("Sheet: {name}", name=name) for name in source.sheets}
        _menu(workspace, source, "sheet", tr("Sheet"), shown, source.sheet)
    if len(source.columns) > 1:
        choices = [*((name,) for name in source.columns[:_MOST_COLUMNS]), source.chosen]
        columns = {it: tr("Column: {name}", name=" + ".join(it[:5])) for it in choices}
        is_all = len(source.chosen) == len(source.columns)
        columns[source.chosen if is_all else (ALL_COLUMNS,)] = tr("All columns")
        _menu(workspace, source, "column", tr("Text column"), columns, source.chosen)
    if source.header is not None or len(source.columns) > 2:
        with st.popover(tr("Table"), icon=":material/table:", key=_key(source, "table")):
            _table_options(workspace, source)


def _table_options(workspace: Workspace, source: Source) -> None:
    if source.separator is not None:
        names = (tr("Tab"), tr("Comma"), tr("Semicolon"), tr("Vertical bar"))
        shown = dict(zip(SEPARATORS, names, strict=True)) | {"": tr("None: one column")}
        shown.setdefault(source.separator, source.separator)
        _menu(workspace, source, "separator", tr("Separator"), shown, source.separator)
    if source.header is not None:
        rows = {True: tr("Names the columns"), False: tr("Is data")}
        _menu(workspace, source, "header", tr("The first row"), rows, source.header)
    if len(source.columns) > 2:
        key, offered = _key(source, "columns"), source.columns[:_MOST_COLUMNS]

        def read_again() -> None:
            _read_again(workspace, source, "column", tuple(st.session_state[key]) or None)

        with st.form(f"{key}-form", border=False):
            st.multiselect(
                tr("Columns to read"),
                offered,
                default=[name for name in source.chosen if name in offered],
                placeholder=tr("Those with the most text"),
                key=key,
                width=320,
            )
            st.form_submit_button(tr("Read these columns"), on_click=read_again)


def _menu[Value](
    workspace: Workspace,
    source: Source,
    option: str,
    label: str,
    shown: dict[Value, str],
    value: Value,
) -> None:
    key, choices = _key(source, option), list(shown)
    st.selectbox(
        label,
        choices,
        index=choices.index(value),
        format_func=shown.__getitem__,
        key=key,
        on_change=when_changed(
            lambda: st.session_state[key], value, partial(_read_again, workspace, source, option)
        ),
        label_visibility="visible" if option in ("separator", "header") else "collapsed",
        width=220,
    )


def _read_again(workspace: Workspace, source: Source, option: str, value: object) -> None:
    """Columns are chosen afresh after an option that may rename them."""
    keeps_names = option == "encoding" and "".join(source.chosen).isascii()
    choice = {option: value} if keeps_names else {"column": None, option: value}
    requests.make(upload.begin_again, workspace, source.name, choice)


def _key(source: Source, option: str) -> str:
    return f"{option}-{requests.round_number()}-{language.get()}-{hash(source)}"
