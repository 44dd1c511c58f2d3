"""Sampling: from logits through the filters to a seeded random draw."""

from typing import Any

import streamlit as st

from core.errors import Message
from core.locales import tr
from ui import trail
from ui.frame import controls
from ui.frame.kinds import Setting
from ui.sampling import results, views
from ui.sampling.python import snippet
from ui.sampling.settings import (
    LENGTH,
    MIN_P,
    REPETITION_PENALTY,
    SAMPLING_ENDINGS,
    SAMPLING_VIEW,
    TEMPERATURE,
    TOP_K,
    TOP_P,
)
from ui.shared.decoding import model_picker, prompts
from ui.shared.decoding.settings import BEAM_WIDTH, DRAW_SEED, NO_REPEAT, TREE_MARKS

LEAD = Message("The filters reshape the probabilities, and a random number picks the token.")
FILTERS: list[Setting[Any]] = [TEMPERATURE, TOP_K, TOP_P, MIN_P, REPETITION_PENALTY]

with trail.page("sampling", LEAD, python=snippet) as workspace:
    compares = workspace.get(SAMPLING_VIEW) == "compare"
    searches = [BEAM_WIDTH, NO_REPEAT] if compares else []
    length = results.compared_length if compares else results.length
    with controls.row():
        model_picker.show(workspace)
        model_picker.prompt(workspace, prompts.for_sampling)
        controls.slider(workspace, TEMPERATURE)
        controls.stops(workspace, TOP_K, [*range(11), 20, 50, 100, 1000])
        controls.slider(workspace, TOP_P)
        with controls.more():
            controls.slider(workspace, MIN_P)
            controls.slider(workspace, REPETITION_PENALTY)
            controls.slider(workspace, LENGTH, automatic=length(workspace))
            for setting in searches:
                controls.slider(workspace, setting, resets=TREE_MARKS)
            controls.select(workspace, SAMPLING_ENDINGS)
            model_picker.order(workspace)
            seed = controls.number(workspace, DRAW_SEED)
    with st.container(horizontal=True, vertical_alignment="center"):
        view = controls.tabs(workspace, SAMPLING_VIEW)
        st.button(
            tr("Draw again (seed {seed})", seed=seed),
            icon=":material/casino:",
            type="tertiary",
            key="draw-again",
            on_click=workspace.set,
            args=[DRAW_SEED, (seed + 1) % DRAW_SEED.high],
        )
        shaping: list[Setting[Any]] = [*FILTERS, LENGTH, SAMPLING_ENDINGS, DRAW_SEED, *searches]
        pinned = model_picker.pin(workspace, shaping, prompts.for_sampling, {LENGTH: length})

    if model_picker.is_ready(workspace) and (not pinned or model_picker.is_ready(pinned)):
        start = results.start_of(workspace)
        model_picker.notices(start)
        match view:
            case "draws":
                views.draw_by_draw(workspace, start, pinned)
            case "tally":
                views.thousand_draws(workspace, start, pinned)
            case "compare":
                views.four_strategies(workspace, start, pinned)
        model_picker.table_notices(start)
