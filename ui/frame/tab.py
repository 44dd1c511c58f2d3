"""Keeps in the visitor's browser tab what the address cannot hold, and brings it back.

A reload, a long outage and a server restart each give the tab a new, empty workspace. The address
restores its public settings. `tab.js` holds the rest, and greets the new workspace with it:

    note     a little JSON: settings that quote the text, what a card set aside, the parts' editions
    parts    the kept values of `parts.PARTS`, each packed as a project file of its own
"""

import base64
import json
import uuid
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, cast

import streamlit as st

from core.corpus import Corpus
from core.errors import Message, UserError
from core.project import Project, read_project, write_project
from core.project.archive import named_if_damaged
from ui.frame import connection, links, parts
from ui.frame.parts import MAX_UNPACKED_BYTES, PARTS, Part
from ui.frame.settings import CARD, DIGEST, PINNED, UPLOAD, Values
from ui.frame.state import State, of_corpus
from ui.frame.text import md
from ui.frame.workspace import OWN_TEXT, PINNED_TEXT, Workspace
from ui.host import MEGABYTE

_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
_KEY = "tab-memory"
_MESSAGE_LIMITS = ("server.maxMessageSize", "server.maxWidgetStateSize")


@dataclass
class _Tab:
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    greeted: bool = False  # the browser has said what it holds. With nothing, it may never say.
    names: dict[str, str] = field(default_factory=dict)  # of the visitor's texts, by digest
    refused: dict[str, str] = field(default_factory=dict)  # editions to try again at a reload
    sent: set[str] = field(default_factory=set)  # editions
    note: str | None = None  # as last sent
    serial: int = 0
    reloads: bool = False


def connect(workspace: Workspace) -> None:
    """Once in each run of a page, before anything is computed."""
    if lost := [name for name in workspace.editions if workspace.kept(name) is None]:
        for name in lost:  # the server let go of them while the visitor was away
            workspace.keep(name, None)
        st.session_state.tab = _Tab()
    _send(workspace, _KEY)


def catch_up(workspace: Workspace) -> None:
    """After anything that may have changed what is kept: a page's body, a fragment, a dialog."""
    if _note(workspace) != _tab().note:
        _send(workspace, f"{_KEY}-{uuid.uuid4().hex}")


def may_restore() -> bool:
    """Whether the browser has yet to say what it holds."""
    return not _tab().greeted


def name_of(values: Values) -> str | None:
    """The name of the text on which these settings were made, if this tab ever had it."""
    start = values.get(DIGEST)
    return next((name for it, name in _tab().names.items() if start and it.startswith(start)), None)


def forget(workspace: Workspace) -> None:
    """Streamlit keeps the value and callback of every widget that a session ever showed.

    So the session must go too: the browser clears its copy and then reloads the page.
    """
    parts.forget(workspace)
    connection.end_with_connection()
    st.session_state.tab = _Tab(greeted=True, reloads=True)


def _tab() -> _Tab:
    return cast(_Tab, st.session_state.setdefault("tab", _Tab()))


def _send(workspace: Workspace, key: str) -> None:
    tab, note = _tab(), _note(workspace)
    tab.serial += note != tab.note
    tab.note = note
    unsent = {
        edition: _packed(PARTS[name], value)
        for name, edition in workspace.editions.items()
        if name in PARTS and edition not in tab.sent and (value := workspace.kept(name)) is not None
    }
    tab.sent |= unsent.keys()
    room = _room()
    while sum(map(len, unsent.values())) > room:  # after a reload, the page says what is missing
        del unsent[max(unsent, key=lambda edition: len(unsent[edition]))]
    data = {
        "id": tab.id,
        "serial": tab.serial,
        "listens": key == _KEY,
        "greeted": tab.greeted,
        "reloads": tab.reloads,
        "asks": workspace.awaits_upload or workspace.awaits_pinned_upload,
        "room": room,
        "note": note,
        "parts": unsent,
    }
    component = st.components.v2.component("token_trail_tab", js=_SCRIPT)
    # In a list, since Streamlit would import pandas to look through a dict.
    component(key=key, data=[data], on_message_change=partial(_receive, workspace, key))


def _room() -> float:
    """Bytes for the parts in one message, either way. Streamlit hangs up on a larger message."""
    return 0.95 * MEGABYTE * min(float(st.get_option(name)) for name in _MESSAGE_LIMITS)


def _receive(workspace: Workspace, key: str) -> None:
    tab, message = _tab(), st.session_state.get(key, {}).get("message") or {}
    tab.sent -= set(message.get("lacks", ()))
    if message.get("greets") == tab.id and not tab.greeted:
        note = json.loads(message["note"] or "{}")
        _restore_parts(workspace, tab, note.get("editions", {}), message["parts"])
        workspace.update(partial(_with_note, note))
        tab.names = note.get("names", {}) | tab.names
        tab.greeted = True
        if "forgotten" in note:
            st.toast(md("Your text is gone from this browser and from the server."))


def _note(workspace: Workspace) -> str | None:
    """None if the address says it all."""
    tab, state = _tab(), workspace.state
    if tab.reloads:
        return json.dumps({"forgotten": True})
    for name in OWN_TEXT, PINNED_TEXT:
        if isinstance(text := workspace.kept(name), Corpus):
            tab.names[text.digest] = text.name
    kept = {name: edition for name, edition in workspace.editions.items() if name in PARTS}
    private = {**links.quotations(state.values)}
    if state.values.get(UPLOAD):
        private |= {UPLOAD: True, DIGEST: state.values.get(DIGEST, "")}
    pinned = state.values.get(PINNED, {})
    note = {
        "editions": tab.refused | kept,
        "private": links.write(private),
        "pinned": links.write(pinned) if pinned.get(UPLOAD) else {},
        "on_upload": links.write(state.on_upload),
        # Never empty, though the visitor had set nothing.
        "before_lesson": [] if state.before_lesson is None else [links.write(state.before_lesson)],
    }
    return json.dumps(note | {"names": tab.names}) if any(note.values()) else None


def _with_note(note: dict[str, Any], state: State) -> State:
    """The address has the last word: the visitor may have gone back, or opened another link."""
    private, pinned, on_upload = (
        links.read(note.get(name, {}))[0] for name in ("private", "pinned", "on_upload")
    )
    before = next((links.read(values)[0] for values in note.get("before_lesson", ())), None)
    if before is not None and CARD in state.values:
        state = replace(state, before_lesson=before)
    elif before is not None and before.get(UPLOAD):
        private = of_corpus(before)
    values, linked = state.values, state.values.get(DIGEST)
    if values.get(UPLOAD) and private and private.get(DIGEST, "").startswith(linked or ""):
        quoted = links.quotations(private)
        state = state.changed({**quoted, **values, DIGEST: private.get(DIGEST, "")})
    else:
        on_upload = private or on_upload
    if pinned and links.write(links.public(pinned)) == links.write(values.get(PINNED, {})):
        state = state.changed({PINNED: pinned})
    return replace(state, on_upload=state.on_upload or on_upload)


def _restore_parts(
    workspace: Workspace, tab: _Tab, editions: dict[str, str], packed: dict[str, str]
) -> None:
    for name, edition in editions.items():
        if name not in PARTS or workspace.kept(name) is not None:
            continue
        try:
            if edition in packed:
                workspace.keep(name, _unpacked(PARTS[name], packed[edition]), edition=edition)
                tab.sent.add(edition)
            elif name not in (OWN_TEXT, PINNED_TEXT):  # those are asked for by name
                raise UserError("This browser no longer has it.")
        except UserError as error:
            tab.refused |= {name: edition} if edition in packed else {}
            workspace.notices.append(
                Message(
                    "Could not bring back {part}. {reason}",
                    part=PARTS[name].title,
                    reason=error.message,
                )
            )


def _packed(part: Part, value: object) -> str:
    return base64.b64encode(write_project(Project(parts={part.folder: part.write(value)}))).decode()


def _unpacked(part: Part, packed: str) -> object:
    with named_if_damaged(part.folder):
        project = read_project(base64.b64decode(packed), part.folder, max_bytes=MAX_UNPACKED_BYTES)
        return part.read(project.parts[part.folder])
