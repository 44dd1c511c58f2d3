"""Sampling: from logits through the filters to a seeded random draw."""

import streamlit as st

from core.errors import Message
from core.locales import tr
from ui import trail
from ui.frame import controls
from ui.frame.settings import SEED
from ui.sampling import views as sampling
from ui.sampling.settings import LENGTH, SAMPLING_ENDINGS, SAMPLING_VIEW, TEMPERATURE, TOP_K, TOP_P
from ui.shared.decoding import model_picker, models
from ui.shared.decoding.settings import BEAM_WIDTH

LEAD = Message("The filters reshape the probabilities, and a random number picks the token.")

with trail.page("sampling", LEAD) as workspace:
    with controls.row():
        model_picker.show(workspace)
        model_picker.prompt(workspace)
        controls.slider(workspace, TEMPERATURE)
        controls.stops(workspace, TOP_K, [*range(11), 20, 50, 100, 1000])
        controls.slider(workspace, TOP_P)
        with controls.more():
            controls.slider(workspace, LENGTH)
            controls.select(workspace, SAMPLING_ENDINGS)
            model_picker.order(workspace)
            controls.slider(workspace, BEAM_WIDTH)
            controls.number(workspace, SEED)
    with st.container(horizontal=True, vertical_alignment="center"):
        view = controls.tabs(workspace, SAMPLING_VIEW)
        st.button(
            tr("Draw again (seed {seed})", seed=workspace.get(SEED)),
            icon=":material/casino:",
            type="tertiary",
            key="draw-again",
            on_click=workspace.set,
            args=[SEED, (workspace.get(SEED) + 1) % SEED.high],
        )

    if model_picker.is_ready(workspace):
        writer = models.writer(workspace, SAMPLING_ENDINGS)
        model_picker.mark_unknown(writer)
        match view:
            case "draws":
                sampling.draw_by_draw(workspace, writer)
            case "tally":
                sampling.thousand_draws(workspace, writer)
            case "compare":
                sampling.four_strategies(workspace, writer)
