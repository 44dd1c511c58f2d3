"""Search: beam search against greedy, and what else can be asked of their tree."""

import streamlit as st

from core.errors import Message
from ui import trail
from ui.frame import controls, shell
from ui.frame.text import md
from ui.search import another_prompt, quiz, results, shared_state, studies, table_editor
from ui.search.python import snippet
from ui.search.settings import SEARCH_VIEW
from ui.shared.decoding import model_picker
from ui.shared.decoding.settings import (
    BEAM_WIDTH,
    DEPTH,
    DRAW_SEED,
    ENDINGS,
    NO_REPEAT,
    PENALTY,
    TREE_MARKS,
)

LEAD = Message("Greedy takes the likeliest token at each step. A beam keeps a few in play.")
EQUAL_LENGTH = Message(
    "The model would rather end a sentence here. To compare texts of equal length, its end token "
    "is never chosen. Settings can change that."
)

with trail.page("search", LEAD, python=snippet) as workspace:
    with controls.row():
        is_table = model_picker.show(workspace) == "table"
        model_picker.prompt(workspace)
        if not is_table:
            another_prompt.button(workspace)
        controls.slider(workspace, BEAM_WIDTH, resets=TREE_MARKS)
        controls.slider(workspace, DEPTH, resets=TREE_MARKS)
        with controls.more():
            controls.select(workspace, ENDINGS, resets=TREE_MARKS)
            controls.slider(workspace, PENALTY)
            controls.slider(workspace, NO_REPEAT, resets=TREE_MARKS)
            model_picker.order(workspace)
            controls.number(workspace, DRAW_SEED)
    with st.container(horizontal=True, vertical_alignment="center"):
        view, pinned = controls.tabs(workspace, SEARCH_VIEW), None
        if view not in ("quiz", "merging"):
            pinned = model_picker.pin(workspace, [BEAM_WIDTH, DEPTH, ENDINGS, PENALTY, NO_REPEAT])

    picture = st.container()
    if is_table and view == "tree":
        editor, picture = picture.columns([1, 2.6])
        with editor:
            table_editor.show(workspace)

    with picture, shell.guard():
        if model_picker.is_ready(workspace) and (not pinned or model_picker.is_ready(pinned)):
            start = results.start_of(workspace)
            model_picker.notices(start)
            another_prompt.carry_out(workspace, start)
            result = results.beam_against_greedy(workspace, start)
            results.forget_stale_marks(workspace, start, result)
            if results.passes_over_end(workspace, start, result):
                st.caption(md(EQUAL_LENGTH))
            study = studies.Study(workspace, start, result, pinned)
            match view:
                case "tree":
                    studies.tree(study)
                case "candidates":
                    studies.candidates(study)
                case "quiz":
                    quiz.show(workspace, start.speller, result.beam)
                case "hand":
                    studies.by_hand(study)
                case "widths":
                    studies.widths(study)
                case "optimum":
                    studies.optimum(study)
                case "merging":
                    shared_state.show(workspace, start)
            model_picker.table_notices(start)
