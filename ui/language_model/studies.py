"""Two questions about the transformer's embedding: tied or not, and what it learned."""

from typing import TYPE_CHECKING

import numpy as np
import streamlit as st

from core.errors import Message
from core.lm import END_LABEL
from core.locales import tr
from ui.frame import charts
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.language_model import results, training
from ui.language_model.figures import gradient_grid
from ui.shared.transformer import results as neural
from ui.shared.transformer.settings import TIED
from ui.shared.word_map import view as word_map

if TYPE_CHECKING:
    from core.lm.transformer.model import TransformerModel


def tying(workspace: Workspace) -> None:
    tied, untied = (
        neural.transformer(workspace, tied=t, live=training.live()) for t in (True, False)
    )
    for column, model in zip(st.columns(2, border=True), (tied, untied), strict=True):
        with column:
            _one_run(workspace, model)
    cells = md(
        "Each cell is one token's row of the embedding, the most frequent first. A training step "
        "changes the rows that have a gradient. To save time, it scores only some of the tokens."
    )
    st.caption(f"{cells} {md(fairness(tied, untied))}")


def fairness(tied: TransformerModel, untied: TransformerModel) -> Message:
    steps = {"tied": tied.checks[-1].step, "untied": untied.checks[-1].step}
    if steps["tied"] == steps["untied"]:
        return Message("Both runs saw the same batches.")
    return Message(
        "**The scores do not compare**: the tied run ended at step {tied:,}, and the untied one at "
        "step {untied:,}.",
        **steps,
    )


def embedding_map(workspace: Workspace) -> None:
    model = neural.transformer(workspace, live=training.live())
    word_map.show(workspace, results.token_vectors(workspace, model))


def _one_run(workspace: Workspace, model: TransformerModel) -> None:
    stream, tied = model.stream, model.network.shape.tied
    rows = results.row_gradients(workspace, model)
    title = md("**Tied**: one matrix for both") if tied else md("**Untied**: two matrices")
    in_use = f" &ensp; :blue-badge[{md('in use')}]" if tied == workspace.get(TIED) else ""
    st.markdown(title + in_use)
    with st.container(horizontal=True, gap="medium"):
        st.metric(tr("Parameters"), f"{model.parameter_count:,}", width="content")
        st.metric(
            tr("Bits per character"),
            f"{model.bits_per_character:.3f}",
            width="content",
        )
        st.metric(
            tr("Rows with a gradient"), f"{rows.touched:,} / {len(rows.sizes):,}", width="content"
        )
    order = np.argsort(-np.append(stream.counts, stream.sentence_count), kind="stable")
    grid = gradient_grid(rows, (*stream.vocabulary, END_LABEL), order)
    charts.show(grid, "tied-gradient" if tied else "untied-gradient")
