"""Training replayed, alone or against a pinned run."""

from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.bpe.milestones import milestones
from core.errors import Message
from core.pictures import merges
from ui.frame import controls, player, shell
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer import picker
from ui.shared.tokenizer.results import tokenizer, words_of_token
from ui.shared.tokenizer.settings import CLICKED_IN_MERGES, STEP


def show(workspace: Workspace, row: DeltaGenerator) -> None:
    with row:
        picker.unit_and_size(workspace)
        sentence = controls.text(workspace, SENTENCE)
        pinned = picker.pin(workspace)
    trained = tokenizer(workspace)
    against = tokenizer(pinned) if pinned else None
    moments = workspace.job(partial(milestones, trained), label=Message("Finding milestones"))
    place, found = st.container(), None
    with shell.guard():  # the picture stays while the corpus is indexed
        found = words_of_token(workspace, CLICKED_IN_MERGES)
    picture = workspace.run(
        merges.picture, trained, text=sentence, against=against, found=found, with_milestones=False
    )
    with place:
        player.show(
            workspace,
            replace(picture, milestones=moments),
            position=STEP,
            on_event=lambda _, token: workspace.set(CLICKED_IN_MERGES, int(token)),
        )
        if pinned is None:
            st.caption(md(trained.stop_reason))
