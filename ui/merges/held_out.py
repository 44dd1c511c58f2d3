"""Compression of the training text beside that of text which training never saw."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.bpe.compression import HeldOut, held_out_compression
from core.errors import Message
from core.memory.bpe import training_seconds
from ui.frame import charts
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.merges.figures import compression_curves
from ui.shared.tokenizer import picker
from ui.shared.tokenizer.results import bpe_bytes, unit_of, vocabulary_size


def show(workspace: Workspace, row: DeltaGenerator) -> None:
    with row:
        picker.unit_and_size(workspace)
    curves = held_out(workspace)
    st.markdown(
        md(
            "Trained afresh on nine tenths of the corpus, a token holds **{training:.2f}** "
            "characters of that text, and **{held_out:.2f}** of the tenth that it never saw.",
            training=curves.training[-1],
            held_out=curves.held_out[-1],
        )
    )
    charts.show(compression_curves(curves), "compression")


def held_out(workspace: Workspace) -> HeldOut:
    text, size = workspace.corpus.text, vocabulary_size(workspace)
    return workspace.job(
        partial(held_out_compression, text, unit=unit_of(workspace), vocabulary_size=size),
        label=Message("Training on nine tenths of the corpus"),
        memory=bpe_bytes(workspace) + 4 * len(text),
        seconds=training_seconds(workspace.corpus.text),
    )
