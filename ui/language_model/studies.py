"""Three questions to a trained transformer: tied or not, better than counting, what it learned."""

from typing import TYPE_CHECKING

import numpy as np
import streamlit as st

from core.errors import Message
from core.lm import END_LABEL
from core.lm.transformer.record import best_check
from core.locales import tr
from ui.frame import charts
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.language_model import training
from ui.language_model.figures import contest_bars, gradient_grid
from ui.shared.tokenizer.results import token_stream
from ui.shared.transformer import results as neural
from ui.shared.transformer.settings import TIED
from ui.shared.word_map import view as word_map

if TYPE_CHECKING:
    from core.lm.transformer.findings import Contest
    from core.lm.transformer.text import TransformerModel


def tying(workspace: Workspace) -> None:
    models = [_trained(workspace, tied) for tied in (True, False)]
    for column, model in zip(st.columns(2, border=True), models, strict=True):
        with column:
            _one_run(workspace, model)
    st.caption(
        md(
            "Each cell is one token's row of the embedding, the most frequent first. "
            "Both runs saw the same batches."
        )
    )


def contest(workspace: Workspace) -> None:
    _trained(workspace)
    result = neural.contest(workspace)
    st.markdown(md(contest_verdict(result)))
    charts.show(contest_bars(result), "bits-per-character")
    st.caption(
        md(
            "All learned from the same BPE tokens and are tested on the same {count:,} held-out "
            "characters. The transformer's weights and the best n-gram were both chosen on them.",
            count=result.characters,
        )
    )


def embedding_map(workspace: Workspace) -> None:
    model = _trained(workspace)
    from core.lm.transformer.findings import token_vectors

    found = workspace.run(token_vectors, model, token_stream(workspace))
    word_map.show(workspace, found)


def contest_verdict(result: Contest) -> Message:
    ngram = result.ngrams[result.best_order]
    figures = {"ours": result.transformer, "ngram": ngram, "order": result.best_order}
    if result.transformer < ngram:
        return Message(
            "**The transformer wins**: {ours:.3f} bits per character against {ngram:.3f} for the "
            "{order}-gram.",
            **figures,
        )
    return Message(
        "**The {order}-gram wins**: {ngram:.3f} bits per character against {ours:.3f}. Counting is "
        "hard to beat with little text or little training.",
        **figures,
    )


def _trained(workspace: Workspace, tied: bool | None = None) -> TransformerModel:
    return neural.transformer(workspace, tied=tied, live=training.live(workspace))


def _one_run(workspace: Workspace, model: TransformerModel) -> None:
    stream, tied = token_stream(workspace), model.network.shape.tied
    rows = neural.row_gradients(workspace, model)
    title = md("**Tied**: one matrix for both") if tied else md("**Untied**: two matrices")
    in_use = f" &ensp; :blue-badge[{md('in use')}]" if tied == workspace.get(TIED) else ""
    st.markdown(title + in_use)
    with st.container(horizontal=True, gap="medium"):
        st.metric(tr("Parameters"), f"{model.parameter_count:,}", width="content")
        st.metric(
            tr("Held-out loss"),
            f"{best_check(model.run.checks).held_out_loss:.2f}",
            width="content",
        )
        st.metric(
            tr("Rows with a gradient"), f"{rows.touched:,} / {len(rows.sizes):,}", width="content"
        )
    order = np.argsort(-np.append(stream.counts, stream.sentence_count), kind="stable")
    grid = gradient_grid(rows, (*stream.vocabulary, END_LABEL), order)
    charts.show(grid, "tied-gradient" if tied else "untied-gradient")
