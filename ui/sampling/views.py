"""The Sampling page's three views. Each draws run A too, if one is pinned."""

import streamlit as st

from core.errors import Message
from core.pictures import sampling as pictures
from core.pictures.tree.pinned_text import Written
from ui.frame import charts, player
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.sampling import results
from ui.sampling.figures import tally_figure
from ui.sampling.settings import DRAW, RUN
from ui.shared.decoding.prompted import Prompted
from ui.shared.decoding.settings import BEAM_WIDTH, NO_REPEAT


def draw_by_draw(workspace: Workspace, start: Prompted, pinned: Workspace | None) -> None:
    sample = results.generation(workspace, start)
    results.rewind_to_change(workspace, Written(start.speller, sample.path))
    earlier = results.sampled_text(pinned) if pinned else None
    picture = pictures.draws_picture(start.speller, sample, pinned=earlier)
    player.show(workspace, picture, position=DRAW)


def thousand_draws(workspace: Workspace, start: Prompted, pinned: Workspace | None) -> None:
    tally, earlier = results.thousand_draws(workspace, start), None
    if pinned:
        start_a = results.start_of(pinned)
        drawn = results.thousand_draws(pinned, start_a).drawn
        earlier = {start_a.model.label(token): count for token, count in drawn.items()}
    st.markdown(
        md(
            "The token after the prompt, drawn 1,000 times. "
            "About 19 bars in 20 should end within their whiskers."
        )
    )
    labels = [start.model.label(token) for token in tally.head]
    charts.show(tally_figure(tally, labels, earlier), "draws")


def four_strategies(workspace: Workspace, start: Prompted, pinned: Workspace | None) -> None:
    filters, size, earlier = results.filters(workspace), workspace.get(NO_REPEAT), None
    compared = results.strategies(workspace, start)
    if pinned:
        start_a = results.start_of(pinned)
        earlier = start_a.speller, results.strategies(pinned, start_a)
    ban = [Message("no repeated {size}-grams", size=size)] if size else []
    remedies = pictures.optional_names(filters).values()
    names = [
        [Message("Greedy"), *ban],
        [Message("Beam, width {width}", width=workspace.get(BEAM_WIDTH)), *ban],
        [pictures.top_k_name(filters), *remedies],
        [pictures.top_p_name(filters), *remedies],
    ]
    picture = pictures.strategies_picture(start.speller, compared, names, pinned=earlier)
    player.show(workspace, picture, position=RUN)
    st.caption(
        md(
            "Repetition is the share of a text's token pairs that it has used before. "
            "Diversity is the share of all the runs' token pairs that are different."
        )
    )
