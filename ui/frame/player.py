"""The one player behind every stepped or hand-drawn view. Stepping never leaves the browser."""

import zlib
from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from core.errors import Message
from core.locales import template, tr
from core.pictures.palette import PALETTE
from core.pictures.picture import Picture
from core.pictures.player import bundle
from core.pictures.record import pack
from ui.frame import shell
from ui.frame.changes import when_changed
from ui.frame.kinds import Number
from ui.frame.workspace import Workspace

_BUTTONS = {
    "first": Message("First step"),
    "back": Message("Previous step"),
    "play": Message("Play"),
    "pause": Message("Pause"),
    "forward": Message("Next step"),
    "last": Message("Last step"),
    "step": Message("Step"),
    "speed": Message("Speed"),
    "image": Message("Download as an image"),
}


@shell.fragment
def show(
    workspace: Workspace,
    picture: Picture,
    *,
    key: str | None = None,
    position: Number[int] | None = None,
    on_event: Callable[[str, Any], None] | None = None,
    below: Callable[[int], None] | None = None,
) -> None:
    """Draw `picture`.

    position: the setting that holds the step; set it to jump.
    on_event: takes what the view passes to `emit(name, value)`; the page then runs again.
    below: draws under the player, given the step at which it rests.
    """
    view, record, last_step = picture.view, picture.record, picture.last_step
    key = f"player-{key or view}"
    step = -1 if position is None else workspace.get(position)
    step = min(step, last_step) if step >= 0 else picture.opening_step
    stamp = zlib.crc32(record)
    cue = _cue(key, stamp, step)

    def last_rest() -> Any:
        return st.session_state.get(key, {}).get("rest")

    def keep_step(rest: Any) -> None:
        # A report from before the last jump is about a picture that has gone.
        if position is not None and rest and rest["cue"] == cue[0]:
            workspace.set(position, rest["step"])
            st.session_state[f"{key}-at"] = (stamp, rest["step"])

    frame = {
        "name": view,
        "stamp": stamp,
        "last": last_step,
        "countsFrom": picture.counts_from,
        "cue": cue,
        "listens": True,
        "seconds": picture.seconds,
        "palette": PALETTE,
        "milestones": [(int(at), tr(text)) for at, text in picture.milestones],
        "buttons": {name: tr(text) for name, text in _BUTTONS.items()},
        "labels": {name: template(text) for name, text in picture.labels.items()},
    }
    rested = when_changed(last_rest, last_rest(), keep_step)
    result = _component(view)(
        key=key, data=pack(frame) + record, on_rest_change=rested, on_event_change=lambda: None
    )
    if on_event is not None and (event := result.get("event")):
        on_event(event["name"], event.get("value"))
        st.rerun()
    if below is not None:
        below(step)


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


@cache
def _component(view: str) -> ComponentRenderer:
    return st.components.v2.component(
        f"token_trail_{view}", js=bundle.script(view), css=bundle.style(view)
    )
