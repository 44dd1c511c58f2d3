"""Search: beam search against greedy, and what else can be asked of their tree."""

import streamlit as st

from core.errors import Message
from core.lm.table import TableModel
from ui import trail
from ui.frame import controls, shell
from ui.frame.settings import SEED
from ui.search import candidates, merging, studies, table_editor
from ui.search import results as search
from ui.search.settings import SEARCH_VIEW
from ui.shared.decoding import model_picker, models
from ui.shared.decoding.settings import BEAM_WIDTH, DEPTH, ENDINGS, PENALTY, TREE_MARKS

LEAD = Message("Greedy takes the likeliest token at each step. A beam keeps a few in play.")

with trail.page("search", LEAD) as workspace:
    with controls.row():
        is_table = model_picker.show(workspace) == "table"
        model_picker.prompt(workspace)
        controls.slider(workspace, BEAM_WIDTH, resets=TREE_MARKS)
        controls.slider(workspace, DEPTH, resets=TREE_MARKS)
        with controls.more():
            controls.select(workspace, ENDINGS, resets=TREE_MARKS)
            controls.slider(workspace, PENALTY)
            model_picker.order(workspace)
            controls.number(workspace, SEED)
    with st.container(horizontal=True, vertical_alignment="center"):
        view = controls.tabs(workspace, SEARCH_VIEW)
        if not is_table:
            studies.another_loss_button(workspace)

    picture = st.container()
    if is_table and view == "tree":
        editor, picture = picture.columns([1, 2.6])
        with editor:
            table_editor.show(workspace)

    with picture, shell.guard():
        if model_picker.is_ready(workspace):
            writer = models.writer(workspace, ENDINGS)
            model_picker.mark_unknown(writer)
            studies.another_loss(workspace, writer)
            result = search.beam_against_greedy(workspace, writer)
            match view:
                case "tree":
                    studies.tree(workspace, writer, result)
                case "candidates":
                    candidates.show(workspace, writer, result.beam)
                case "quiz":
                    candidates.quiz(workspace, writer, result.beam)
                case "hand":
                    studies.by_hand(workspace, writer, result)
                case "widths":
                    studies.widths(workspace, writer)
                case "optimum":
                    studies.optimum(workspace, writer, result)
                case "merging":
                    merging.show(workspace, writer)
            if isinstance(writer.model, TableModel):
                table_editor.notices(writer.model)
