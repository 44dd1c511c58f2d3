"""The race: verdicts on three common claims, the measurements, and the neighbours themselves."""

import streamlit as st

from core.pictures.embeddings import race as race_picture
from ui.embeddings.results import options, raced
from ui.frame import player
from ui.frame.text import md
from ui.frame.workspace import Workspace


def show(workspace: Workspace) -> None:
    race = raced(workspace)
    if not race.methods:
        st.caption(md("It stopped before any method had finished, so there is nothing to show."))
        return
    player.show(workspace, race_picture.picture(race))
    st.caption(
        md(
            "Three seeds each, for {epochs} {epochs:epoch|epochs} on {words:,} words. The ticks "
            "on a bar mark its single runs. A verdict needs a lead of a tenth, with no overlap "
            "between the runs.",
            epochs=options(workspace, "fasttext").epochs,
            words=race.words_read,
        )
    )
