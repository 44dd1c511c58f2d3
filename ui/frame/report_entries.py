"""The visitor's report, and the ways in which a picture or a score leaves its page."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

import streamlit as st

from core.errors import Message, UserError
from core.locales import tr
from core.pictures.contents import holds
from core.pictures.picture import Picture
from core.pictures.player.document import Drawing, single
from core.pictures.record import pack
from core.pictures.report import Entry, Report, checked_still
from ui.frame import components, origin
from ui.frame.text import md
from ui.frame.workspace import Workspace

LONGEST_NOTE = 5000


def current(workspace: Workspace) -> Report:
    return cast(Report | None, workspace.kept("report")) or Report()


def keep(workspace: Workspace, report: Report) -> None:
    workspace.keep("report", report)


def save(workspace: Workspace, picture: Picture, line: str, request: Mapping[str, Any]) -> None:
    """Answers a press of one of the buttons in saving.js."""
    state = {"cue": (0, request.get("step", 0)), "memory": request.get("memory", {})}
    packed = pack(picture.frame(line) | state) + picture.record
    drawing = Drawing.of(picture.view, packed)
    title = origin.page_title()
    if request["action"] == "webpage":
        components.download(f"{request['name']}.html", single(title, drawing, line))
    else:
        drawing = replace(drawing, still=checked_still(request["still"]))
        note = request["note"][:LONGEST_NOTE]
        _add(workspace, Entry(title, (drawing,), note, line, holds([picture.view])))


def score_button(workspace: Workspace, title: Message, *, right: int, asked: int) -> None:
    """Offers to add a quiz's score, once there is one."""
    label = tr("Add score to report")
    if st.button(label, icon=":material/note_add:", key="add-score", disabled=not asked):
        score = tr("Score: {right:,} of {asked:,} right", right=right, asked=asked)
        entry = Entry(tr(title), (score,), origin=origin.line(workspace), holds=holds([]))
        if entry not in current(workspace).entries:  # else it was a double-click
            _add(workspace, entry)


def _add(workspace: Workspace, entry: Entry) -> None:
    try:
        keep(workspace, current(workspace).adding(entry))
    except UserError as error:
        st.toast(md(error.message), icon=":material/error:", duration="long")
        return
    st.session_state.added_to_report = True
    st.rerun()  # for the count in the heading
