"""A few lines under every tokenizer, a row each."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.bpe import compare
from core.errors import Message
from core.pictures.encoding import compare_picture
from ui.encoding import judge, rivals
from ui.encoding.settings import CHINESE, ENGLISH, LINES, TEXTS
from ui.frame import controls, player
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.shared.corpus import words
from ui.shared.tokenizer import picker
from ui.shared.tokenizer.results import tokenizer


def show(workspace: Workspace, row: DeltaGenerator) -> None:
    with row:
        source = controls.segments(workspace, TEXTS, label_visibility="collapsed")
        rivals.picker(workspace)
        with controls.more():
            picker.unit_and_size(workspace)
    if source == "whole":
        judge.show(workspace, row)
        return
    if source == "own":
        typed = rivals.lines(workspace)
        controls.text(workspace, LINES, automatic=typed, lines=2, label_visibility="collapsed")
    else:
        st.caption(md("The same sentence twice. A model pays for each token that it reads."))
    player.show(workspace, compare_picture(rows(workspace, rivals.ready(workspace))))


def texts(workspace: Workspace) -> list[str]:
    return [ENGLISH, CHINESE] if workspace.get(TEXTS) == "languages" else [rivals.lines(workspace)]


def rows(
    workspace: Workspace, others: list[rivals.Rival]
) -> list[tuple[Message | str, list[compare.Cut]]]:
    """Each tokenizer's name, and its cut of each text."""
    typed, corpus, ours = texts(workspace), words(workspace), tokenizer(workspace)
    return [
        (Message("Our BPE"), [compare.as_bpe(text, ours) for text in typed]),
        *(
            (rival.name, [compare.as_pretrained(text, rival.tokenizer) for text in typed])
            for rival in others
        ),
        (Message("Words"), [workspace.run(compare.as_words, text, corpus) for text in typed]),
        (
            Message("Characters"),
            [workspace.run(compare.as_characters, text, corpus) for text in typed],
        ),
        (Message("Bytes"), [compare.as_bytes(text) for text in typed]),
    ]
