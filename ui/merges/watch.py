"""Training replayed: the leading pairs, a preview text, the vocabulary and the compression."""

from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.bpe import TrainedTokenizer
from core.bpe.milestones import milestones
from core.bpe.trace import spans_by_merge, trace_encoding
from core.errors import Message
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.frame import controls, player
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer import picker as merge_controls
from ui.shared.tokenizer import results as tokens
from ui.shared.tokenizer.settings import STEP

LABELS = {
    "start": Message("Before any merge"),
    "press_play": Message("Press play, or step with the arrow keys."),
    "merge": Message("Merge {step}"),
    "leaders": Message("Most frequent pairs"),
    "wins": Message("The top pair wins by {margin}."),
    "only": Message("This is the only pair left."),
    "tie": Message("The pairs marked = tie. The lowest ids win."),
    "wide_tie": Message("All of these tie. The lowest ids win."),
    "no_merges": Message("There is no merge to show."),
    "preview": Message("Your sentence"),
    "count": Message("tokens: {count}"),
    "vocabulary": Message("Vocabulary: {count}, newest first"),
    "compression": Message("Characters per token: {ratio}"),
    "axis": Message("merges (log scale)"),
    "made_by": Message("id {token}, made by merge {step}"),
    "symbol": Message("id {token}, a starting symbol"),
}


def show(workspace: Workspace, row: DeltaGenerator) -> None:
    with row:
        merge_controls.unit_and_size(workspace)
        sentence = controls.text(workspace, SENTENCE)
    tokenizer = tokens.tokenizer(workspace)
    moments = workspace.job(
        partial(milestones, tokenizer, workspace.corpus.text), label=Message("Finding milestones")
    )
    player.show(
        workspace,
        Picture(
            "merges",
            workspace.run(record, tokenizer, sentence),
            last_step=len(tokenizer.merges),
            labels=LABELS,
            milestones=moments,
            seconds=1.3,
        ),
        position=STEP,
    )
    st.caption(md(tokenizer.stop_reason))


def record(tokenizer: TrainedTokenizer, sentence: str) -> bytes:
    trace, history = trace_encoding(tokenizer, sentence), tokenizer.history
    narrow = np.min_scalar_type(tokenizer.vocabulary_size)
    return pack(
        {
            "labels": tokenizer.labels,
            "symbols": len(tokenizer.alphabet),
            "lefts": history.leaders[:, :, 0].astype(narrow),
            "rights": history.leaders[:, :, 1].astype(narrow),
            "counts": history.leaders[:, :, 2],
            "ratios": (tokenizer.characters / history.sizes).astype(np.float32),
            "characters": trace.characters,
            "pieceStarts": trace.piece_starts,
            "spans": spans_by_merge(tokenizer, trace),
        }
    )
