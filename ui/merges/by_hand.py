"""The learner chooses every merge."""

import re
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.corpus.samples import load_sample
from core.locales import tr
from core.pictures.merges import hand_picture
from ui.frame import controls, player
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.merges.settings import HAND_TEXT
from ui.shared.tokenizer import picker
from ui.shared.tokenizer.results import unit_of
from ui.shared.tokenizer.settings import CHOICES, HAND_CHARACTERS


def show(workspace: Workspace, row: DeltaGenerator) -> None:
    made, unit = choices(workspace), unit_of(workspace)

    def on_event(_: str, pair: Any) -> None:
        choose(workspace, [*made, (pair[0], pair[1])])

    with row:
        picker.unit(workspace)
        controls.segments(workspace, HAND_TEXT, automatic=source(workspace), resets=[CHOICES])
        st.button(tr("Undo"), on_click=choose, args=[workspace, made[:-1]], disabled=not made)
        st.button(
            tr("Start again"),
            "hand-restart",
            on_click=workspace.reset,
            args=[CHOICES],
            disabled=not made,
        )
    picture = workspace.run(hand_picture, text(workspace), made, unit=unit)
    player.show(workspace, picture, on_event=on_event)
    if text(workspace) == load_sample("hug").text and unit == "char":
        st.caption(
            md(
                "Simplified accounts merge `un`, `pun`, `ug`. BPE starts with `pu`, because pug "
                "and pun both hold it: 5 + 12 = 17 times, against 12 for `un`."
            )
        )


def source(workspace: Workspace) -> str:
    """By default the corpus, if all of it can be merged by hand, or else three words."""
    if chosen := workspace.chosen(HAND_TEXT):
        return chosen
    if len(workspace.corpus.text) <= HAND_CHARACTERS:
        return "corpus"
    return "hug-zh" if workspace.corpus.language == "zh" and not choices(workspace) else "hug"


def text(workspace: Workspace) -> str:
    if (code := source(workspace)) != "corpus":
        return load_sample(code).text
    return workspace.corpus.text[:HAND_CHARACTERS]


def choices(workspace: Workspace) -> list[tuple[int, int]]:
    pairs = re.findall(r"([0-9]{1,7})-([0-9]{1,7})", workspace.get(CHOICES))
    return [(int(left), int(right)) for left, right in pairs]


def choose(workspace: Workspace, pairs: list[tuple[int, int]]) -> None:
    workspace.set(HAND_TEXT, source(workspace))  # the ids mean nothing in another text
    workspace.set(CHOICES, ".".join(f"{left}-{right}" for left, right in pairs))
