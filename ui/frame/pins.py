"""Pin a run as A, and name what differs in the current run, B."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from core.errors import Message
from core.locales import tr
from ui.frame.kinds import Choice, Flag, Setting
from ui.frame.settings import SAMPLE
from ui.frame.text import md
from ui.frame.workspace import Workspace

# The values in use, for the settings whose default follows from a result.
Resolved = Callable[[Workspace], Mapping[Setting[Any], object]]

_LONGEST_VALUE = 24


def control(
    workspace: Workspace, settings: Sequence[Setting[Any]], resolved: Resolved | None = None
) -> Workspace | None:
    """Draws the button, for a page whose result follows from `settings`. Returns run A, if any."""
    if (pinned := workspace.pinned) is None:
        hint = md("Keep this run as A. Then change anything, and see the new run, B, against it.")
        st.button(
            tr("Pin as A"), icon=":material/keep:", key="pin", help=hint, on_click=workspace.pin
        )
        return None
    with st.container(horizontal=True, vertical_alignment="center", width="content", key="pinned"):
        st.button(tr("Unpin A"), icon=":material/keep_off:", key="unpin", on_click=workspace.unpin)
        named = differences(pinned, workspace, settings, resolved)
        line = " · ".join(map(md, named)) or md("A and B are the same. Change a setting.")
        st.caption(line, width="content")
    return pinned


def differences(
    a: Workspace, b: Workspace, settings: Sequence[Setting[Any]], resolved: Resolved | None = None
) -> list[Message]:
    pairs: list[tuple[Message, object, object]] = []
    if a.corpus.digest != b.corpus.digest:
        pairs.append((Message("Corpus"), corpus_name(a), corpus_name(b)))
    in_a, in_b = (
        {setting: run.get(setting) for setting in settings}
        | dict(resolved(run) if resolved else {})
        for run in (a, b)
    )
    for setting in settings:
        if in_a[setting] != in_b[setting]:
            values = shown_value(setting, in_a[setting]), shown_value(setting, in_b[setting])
            pairs.append((setting.label, *values))
    return [Message("{name}: **A** {a}, **B** {b}", name=name, a=x, b=y) for name, x, y in pairs]


def shown_value(setting: Setting[Any], value: Any) -> Message | str:
    if value is None or value == "":
        return Message("the default")
    if isinstance(setting, Choice):
        return setting.options[value]
    if isinstance(setting, Flag):
        return Message("on") if value else Message("off")
    text = f"{value:,}" if isinstance(value, int) else setting.write(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"


def corpus_name(run: Workspace) -> Message | str:
    corpus = run.corpus
    return SAMPLE.options[corpus.sample] if corpus.sample else corpus.name
