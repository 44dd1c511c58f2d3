"""Embeddings: train word vectors on the corpus, then look at what they have learned."""

import streamlit as st

from core.errors import Message
from ui import trail
from ui.embeddings import bring, export, neighbours, race, results, settings, studies, training
from ui.embeddings.python import snippet
from ui.frame import controls, pins
from ui.shared.word_map.word_boxes import bare_row

LEADS = {
    "map": Message("Words used in the same contexts get similar vectors. Click one."),
    "film": Message("Press play, and watch the words drift from noise into clusters."),
    "analogies": Message("A relation between two words is an arrow, and it fits other pairs too."),
    "race": Message("Three things that people say about these methods, tested on this corpus."),
    "export": Message("Take the vectors with you."),
}

view = settings.view_of(trail.current_workspace())
with trail.page("embeddings", LEADS[view], python=snippet) as workspace:
    with bare_row("controls"):
        controls.tabs(workspace, settings.EMBEDDINGS_VIEW, labels=settings.views_of(workspace))
        st.space(size="stretch")
        bring.switch(workspace)
        training.choose(workspace, view)
        pinned = None
        if view == "map":
            pinned = pins.control(workspace, training.shaping(workspace), training.in_use)

    match view:
        case "map" if pinned:
            neighbours.compare(pinned, workspace, training.vectors(workspace))
        case "map":
            neighbours.show(workspace, training.vectors(workspace))
        case "film":
            studies.replay(workspace, results.embeddings(workspace, training.live))
        case "analogies":
            studies.analogies(workspace, training.vectors(workspace))
        case "race":
            race.show(workspace)
        case "export":
            export.show(workspace, training.vectors(workspace))
