"""The report's button in the heading, and the dialog that edits and downloads it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from core.locales import tr
from core.pictures.report import Entry, Report
from ui.frame import components, dialogs
from ui.frame.changes import when_changed
from ui.frame.report_entries import LONGEST_NOTE, current, keep
from ui.frame.session import current_workspace
from ui.frame.text import md, verbatim
from ui.frame.workspace import Workspace


def button(workspace: Workspace, page: str) -> None:
    """It appears with the first entry."""
    if st.session_state.pop("added_to_report", False):
        st.toast(md("Added. Open Report, at the top, to download it."), icon=":material/check:")
    if count := len(current(workspace).entries):
        label = tr("Report ({count})", count=count)
        if dialogs.button(label, ":material/assignment:", key=f"report-{page}"):
            st.dialog(tr("Your report"), width="medium", on_dismiss=dialogs.close)(_dialog)()


def _dialog() -> None:
    workspace = current_workspace()
    report = current(workspace)
    if not report.entries:
        dialogs.close()
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        title = st.text_input(tr("Title and your name"), report.title, key="report-title")
        if title != report.title:
            keep(workspace, report := replace(report, title=title[:LONGEST_NOTE]))
        wanted = st.button(tr("Download report"), icon=":material/download:", type="primary")
    st.caption(md("One HTML file. Its pictures play offline, and a browser can print it as a PDF."))
    for index, entry in enumerate(report.entries):
        with st.container(border=True):
            _entry(workspace, report, index, entry)
    if wanted:
        components.download("report.html", report.html())


def _entry(workspace: Workspace, report: Report, index: int, entry: Entry) -> None:
    # Keys follow the entry, not its place: a late click cannot remove the one that moved up.
    name = f"report-{id(entry.parts)}"

    def edit(change: Callable[[Report, int], Report]) -> None:
        now = current(workspace)
        for place, other in enumerate(now.entries):
            if other.parts is entry.parts:
                keep(workspace, change(now, place))

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f"**{index + 1}. {verbatim(entry.title)}**", width="stretch")
        actions = [
            (tr("Up"), "arrow_upward", lambda it, at: it.moving(at, at - 1), index == 0),
            (
                tr("Down"),
                "arrow_downward",
                lambda it, at: it.moving(at, at + 1),
                index == len(report.entries) - 1,
            ),
            (tr("Remove"), "delete", Report.removing, False),
        ]
        for label, icon, change, disabled in actions:
            st.button(
                label,
                icon=f":material/{icon}:",
                key=f"{name}-{icon}",
                type="tertiary",
                disabled=disabled,
                on_click=partial(edit, change),
            )
    stills = (f'<img src="{escape(it.still)}" alt="">' for it in entry.drawings if it.still)
    texts = (f"<p>{escape(part)}</p>" for part in entry.parts if isinstance(part, str))
    st.html(f'<div class="report-preview">{"".join([*stills, *texts])}</div>{_PREVIEW_STYLE}')

    def take(note: str) -> None:
        edit(lambda it, at: it.noting(at, note[:LONGEST_NOTE]))

    changed = when_changed(lambda: st.session_state[name], entry.note, take)
    st.text_area(tr("Your note"), entry.note, key=name, height=68, on_change=changed)
    st.html(f"<small>{escape(entry.holds)}</small>")


_PREVIEW_STYLE = "<style>.report-preview img { max-width: 100%; max-height: 11rem; }</style>"
