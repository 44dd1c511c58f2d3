"""The line under a saved picture, which names its corpus and settings."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from core.locales import tr
from ui.frame import pins
from ui.frame.kinds import Choice, Flag, Number, Setting
from ui.frame.pages import PAGES
from ui.frame.settings import NOT_PINNED, SAMPLE, UPLOAD
from ui.frame.workspace import Workspace


def page_title() -> str:
    return tr(PAGES[st.session_state.page].title)


def line(workspace: Workspace) -> str:
    """The page's controls, and what was set on other pages and shapes this one."""
    consulted = sorted(
        filter(_has_words, getattr(workspace, "consulted", ())), key=lambda setting: setting.key
    )
    chosen = {it: value for it in consulted if (value := workspace.chosen(it)) is not None}
    shown: dict[Setting[Any], object] = st.session_state.controls
    values = shown | {it: value for it, value in chosen.items() if it not in shown}
    described = _described(workspace, values)
    if (a := workspace.pinned) is None:
        return described
    others = {
        setting: a.get(setting)
        for setting in dict.fromkeys([*shown, *consulted])
        if a.get(setting) != workspace.get(setting)
    }
    return f"B: {described} | A: {_described(a, others)}"


def _described(run: Workspace, values: Mapping[Setting[Any], object]) -> str:
    named: dict[str, object] = {tr("Corpus"): pins.corpus_name(run)}
    for setting, value in values.items():
        if value != "" and setting not in (SAMPLE, UPLOAD, *NOT_PINNED):
            # Some menus offer words of the corpus, which their setting cannot list.
            unlisted = isinstance(setting, Choice) and value not in setting.options
            shown = value if unlisted else pins.shown_value(setting, value)
            named.setdefault(tr(setting.label), shown)
    return " · ".join(tr("{name}: {value}", name=name, value=it) for name, it in named.items())


def _has_words(setting: Setting[Any]) -> bool:
    """A step, a path or a lasso points into a result, and would mean nothing to a reader."""
    return isinstance(setting, Number | Choice | Flag) and not setting.per_corpus
