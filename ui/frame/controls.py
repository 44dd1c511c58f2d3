"""Widgets that edit a setting. The workspace holds the value; a widget only shows it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, cast

import streamlit as st

from core.errors import Message
from core.locales import language, tr
from ui.frame.changes import when_changed
from ui.frame.kinds import Choice, Flag, Number, Setting, Text
from ui.frame.text import md
from ui.frame.workspace import Workspace


def slider[Amount: (int, float)](
    workspace: Workspace,
    setting: Number[Amount],
    *,
    low: Amount | None = None,
    high: Amount | None = None,
    **options: Any,
) -> Amount:
    """`low` and `high` narrow the setting's range to what the corpus or model allows."""
    low = setting.low if low is None else low
    high = setting.high if high is None else high
    value = min(max(_value(workspace, setting, options), low), high)
    if low < high:
        options |= {"min_value": low, "max_value": high, "step": setting.step}
        _bind(st.slider, workspace, setting, value, **options)
    return value


def stops[Amount: (int, float)](
    workspace: Workspace, setting: Number[Amount], values: Sequence[Amount], **options: Any
) -> Amount:
    """A slider over chosen values, such as 100, 1,000 and 10,000."""
    value = _value(workspace, setting, options)
    offered = set(values) | {value}
    options |= {"options": sorted(offered), "format_func": "{:,}".format}
    return _bind(st.select_slider, workspace, setting, value, **options)


def number[Amount: (int, float)](
    workspace: Workspace, setting: Number[Amount], *, low: Amount | None = None, **options: Any
) -> Amount:
    low = setting.low if low is None else low
    options |= {"min_value": low, "max_value": setting.high, "step": setting.step}
    value = max(_value(workspace, setting, options), low)
    return _bind(st.number_input, workspace, setting, value, **options)


def segments(workspace: Workspace, setting: Choice, **options: Any) -> str:
    """A few options, all in sight."""
    return _choose(st.segmented_control, md, workspace, setting, required=True, **options)


def select(workspace: Workspace, setting: Choice, **options: Any) -> str:
    return _choose(st.selectbox, tr, workspace, setting, **options)


def tabs(workspace: Workspace, setting: Choice, **options: Any) -> str:
    """A page's named sub-views. Draw only the one that this returns."""
    with st.container(key=f"tabs-{setting.key}", width="content"):
        return segments(workspace, setting, label_visibility="collapsed", wrap=True, **options)


def toggle(workspace: Workspace, setting: Flag, **options: Any) -> bool:
    value = _value(workspace, setting, options)
    return _bind(st.toggle, workspace, setting, value, **options)


def text(workspace: Workspace, setting: Text, *, lines: int = 1, **options: Any) -> str:
    """Text past the setting's limit is cut, with a notice. The widget would ignore it whole."""
    store = options.pop("store", None) or partial(workspace.set, setting)

    def store_start(typed: str) -> None:
        store(typed[: setting.longest])
        if len(typed) > setting.longest:
            workspace.notices.append(
                Message(
                    "“{setting}” takes {limit:,} characters, so the last {lost:,} of your "
                    "{typed:,} are left out.",
                    setting=setting.label,
                    limit=setting.longest,
                    lost=len(typed) - setting.longest,
                    typed=len(typed),
                )
            )

    options["store"] = store_start
    if lines > 1:
        options["height"] = 46 + 22 * lines
    widget = st.text_area if lines > 1 else st.text_input
    value = _value(workspace, setting, options)
    return _bind(widget, workspace, setting, value, **options)


def row(key: str = "controls") -> Any:
    """A line of controls above the picture: `with controls.row(): ...`. It wraps on a phone."""
    return st.container(horizontal=True, vertical_alignment="bottom", key=f"row-{key}")


def more(label: str | None = None) -> Any:
    """The controls that most visitors leave alone: `with controls.more(): ...`."""
    return st.popover(label or tr("Settings"), icon=":material/tune:")


def _value[Value](workspace: Workspace, setting: Setting[Value], options: dict[str, Any]) -> Value:
    """Every control takes `automatic=`: the default, where that follows from a result."""
    automatic = options.pop("automatic", None)
    if automatic is not None and workspace.chosen(setting) is None:
        return cast(Value, automatic)
    return workspace.get(setting)


def _choose(
    widget: Callable[..., object],
    translate: Callable[[Message], str],
    workspace: Workspace,
    setting: Choice,
    *,
    labels: Mapping[str, Message | str] | None = None,
    **options: Any,
) -> str:
    """`labels` replaces the setting's options, to offer fewer or to word them otherwise."""
    offered = (setting.options if labels is None else labels).items()
    shown = {code: translate(name) if isinstance(name, Message) else name for code, name in offered}
    value = _value(workspace, setting, options)
    value = value if value in shown else next(iter(shown))
    options |= {"options": list(shown), "format_func": shown.get}
    # The browser knows an option by its label, so other labels need another widget.
    edition = f"-{hash(tuple(shown.values()))}"
    return _bind(widget, workspace, setting, value, edition=edition, **options)


def _bind[Value](
    widget: Callable[..., object],
    workspace: Workspace,
    setting: Setting[Value],
    value: Value,
    *,
    store: Callable[[Value], None] | None = None,
    resets: Sequence[Setting[Any]] = (),
    edition: str = "",
    **options: Any,
) -> Value:
    """On a change, `store` (by default the workspace) takes the value and `resets` are reset."""
    st.session_state.setdefault("controls", {})[setting] = value  # named under a saved picture
    name = f"{setting.key}-{language.get()}{edition}"
    # When the app changes a value, a new widget shows it. Were the old one moved instead, a late
    # request with its old value would look like the visitor moving it back.
    moves, held = st.session_state.get(f"{name}-held", (0, value))
    moves += held != value
    st.session_state[f"{name}-held"] = (moves, value)
    key = f"{name}-{moves}"
    if widget == st.selectbox:
        options["index"] = options["options"].index(value)
    else:
        options["default" if widget == st.segmented_control else "value"] = value

    def take(chosen: Value) -> None:
        if st.session_state[f"{name}-held"][0] == moves:
            st.session_state[f"{name}-held"] = (moves, chosen)
        workspace.notices.clear()
        workspace.reset(*resets)
        if store is None:
            workspace.set(setting, chosen)
        else:
            store(chosen)

    options.setdefault("help", setting.help and md(setting.help))
    changed = when_changed(lambda: st.session_state[key], value, take)
    widget(md(setting.label), key=key, on_change=changed, **options)
    return value
