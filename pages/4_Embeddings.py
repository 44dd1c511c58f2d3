"""Embeddings: train word vectors on the corpus, then look at what they have learned."""

import streamlit as st

from core.errors import Message
from core.locales import tr
from ui import trail
from ui.embeddings import cases, export, race, settings, studies
from ui.embeddings.figures import live_loss
from ui.embeddings.results import embeddings
from ui.frame import charts, controls
from ui.frame.settings import SEED
from ui.shared.word_map import view as word_map
from ui.shared.word_map import word_boxes
from ui.shared.word_map.settings import ISOLATED

LEADS = {
    "map": Message("Words that keep the same company end up close together. Click one."),
    "film": Message("Press play, and watch the words drift from noise into clusters."),
    "analogies": Message("A relation between two words is an arrow, and it fits other pairs too."),
    "axes": Message("Two pairs of words make two rulers. See where every other word falls."),
    "race": Message("Three things that people say about these methods, tested on this corpus."),
    "export": Message("Take the vectors with you."),
    "cases": Message("Inputs that trip up other tools, each run here and now."),
}

with trail.page(
    "embeddings", LEADS[trail.current_workspace().get(settings.EMBEDDINGS_VIEW)]
) as workspace:
    with word_boxes.bare_row("controls"):
        view = controls.tabs(workspace, settings.EMBEDDINGS_VIEW)
        st.space(size="stretch")
        if view not in ("race", "cases"):
            controls.segments(workspace, settings.METHOD, label_visibility="collapsed")
        with controls.more(tr("Training")):
            controls.segments(workspace, settings.TRAIN_ON, resets=[ISOLATED])
            left, right = st.columns(2)
            with left:
                controls.number(workspace, settings.VECTOR_SIZE)
                controls.number(workspace, settings.WINDOW)
                controls.number(workspace, settings.NEGATIVES)
            with right:
                controls.number(workspace, settings.EPOCHS)
                controls.number(workspace, settings.MIN_COUNT)
                controls.number(workspace, SEED)
            if view == "race" or workspace.get(settings.METHOD) == "fasttext":
                with left:
                    controls.number(workspace, settings.SHORTEST)
                with right:
                    controls.number(workspace, settings.LONGEST)

    if view == "race":
        race.show(workspace)
    elif view == "cases":
        cases.show(workspace)
    else:
        trained = embeddings(workspace, lambda job: charts.show(live_loss(job.losses), "loss"))
        match view:
            case "map":
                word_map.show(workspace, trained)
            case "film":
                studies.film(workspace, trained)
            case "analogies":
                studies.analogies(workspace, trained)
            case "axes":
                studies.axes(workspace, trained)
            case "export":
                export.show(workspace, trained)
