"""The one player behind every stepped or hand-drawn view. Stepping never leaves the browser."""

import weakref
import zlib
from collections.abc import Callable
from typing import Any

import streamlit as st

from core.pictures.picture import Picture
from core.pictures.player.document import player_constants
from core.pictures.record import pack
from ui.frame import components, dialogs, origin, report_entries, shell
from ui.frame.changes import when_changed
from ui.frame.kinds import Number
from ui.frame.workspace import Workspace

OnEvent = Callable[[str, Any], None]


def show(
    workspace: Workspace,
    picture: Picture,
    *,
    key: str | None = None,
    position: Number[int] | None = None,
    on_event: OnEvent | None = None,
) -> None:
    """Draw `picture`.

    position: the setting that holds the step; set it to jump.
    on_event: takes what the view passes to `emit(name, value)`; the page then runs again.
    """
    key = f"player-{key or picture.view}"
    line, page = origin.line(workspace), _rest_of_page(workspace, position)
    # Streamlit keeps a fragment's arguments, and the handler would keep evicted results alive.
    workspace.keep_with_results(on_event)
    handler = None if on_event is None else weakref.ref(on_event)
    _show(workspace, picture, line, page, key, position, handler)


def _rest_of_page(workspace: Workspace, position: Number[int] | None) -> object:
    """What a click outside the player may change."""
    values = {it: value for it, value in workspace.values.items() if it is not position}
    return values, dialogs.opened()


@shell.fragment
def _show(
    workspace: Workspace,
    picture: Picture,
    line: str,
    page: object,
    key: str,
    position: Number[int] | None,
    handler: weakref.ref[OnEvent] | None,
) -> None:
    step = -1 if position is None else workspace.get(position)
    step = min(step, picture.last_step) if step >= 0 else picture.opening_step
    stamp = zlib.crc32(picture.record)
    cue = _cue(key, stamp, step)

    def last_rest() -> Any:
        return st.session_state.get(key, {}).get("rest")

    def keep_step(rest: Any) -> None:
        # A report from before the last jump is about a picture that has gone.
        if position is not None and rest and rest["cue"] == cue[0]:
            workspace.set(position, rest["step"])
            st.session_state[f"{key}-at"] = (stamp, rest["step"])

    link = {"stamp": stamp, "cue": cue, "listens": True}
    result = components.player(picture.view)(
        key=key,
        data=pack(picture.frame(line) | player_constants() | link) + picture.record,
        on_rest_change=when_changed(last_rest, last_rest(), keep_step),
        on_event_change=lambda: None,
        on_save_change=lambda: None,
    )
    event = result.get("event") or st.session_state.pop(f"{key}-unanswered", None)
    # A click on a picture that has since been replaced means nothing in this one.
    if handler is not None and event and event["stamp"] == stamp:
        if on_event := handler():
            on_event(event["name"], event.get("value"))
        else:  # the page must first compute its results again
            st.session_state[f"{key}-unanswered"] = event
        st.rerun()
    if request := result.get("save"):
        report_entries.save(workspace, picture, line, request)
    # The browser may send a click elsewhere in one request with the player's step. Streamlit then
    # runs only this fragment, and the rest of the page would not show that click.
    if page != _rest_of_page(workspace, position):
        st.rerun()


def _cue(key: str, stamp: int, step: int) -> tuple[int, int]:
    """(count, step) of the last jump that Python asked for.

    It stays the same when the player itself moved. The data is then unchanged, the browser has it
    already, and a late answer cannot pull the player back.
    """
    count, _ = cue = st.session_state.get(f"{key}-cue", (0, 0))
    if key not in st.session_state or st.session_state.get(f"{key}-at") != (stamp, step):
        st.session_state[f"{key}-at"] = (stamp, step)
        cue = st.session_state[f"{key}-cue"] = (count + 1, step)
    return (cue[0], cue[1])
