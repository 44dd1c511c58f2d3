"""Search the vocabulary, open a token's family tree and words, and export the tokenizer."""

from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.bpe import TrainedTokenizer
from core.bpe.vocabulary import merges_csv, vocabulary_csv
from core.locales import tr
from core.pictures.merges import vocabulary_picture
from ui.frame import controls, player
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.merges.settings import QUERY, VIEW
from ui.shared.tokenizer import picker
from ui.shared.tokenizer import results as tokens
from ui.shared.tokenizer.settings import STEP, TOKEN


def show(workspace: Workspace, row: DeltaGenerator) -> None:
    with row:
        picker.unit_and_size(workspace)
        query = controls.text(workspace, QUERY, resets=[TOKEN], icon=":material/search:")
    tokenizer = tokens.tokenizer(workspace)
    with row, st.popover(tr("Export"), icon=":material/download:"):
        _exports(tokenizer)

    def on_event(name: str, number: Any) -> None:
        if name == "jump":
            workspace.set(VIEW, "play")
        workspace.set(STEP if name == "jump" else TOKEN, int(number))

    index, token = tokens.word_index(workspace), tokens.chosen_token(workspace, TOKEN)
    picture = workspace.run(vocabulary_picture, tokenizer, index, query=query, token=token)
    player.show(workspace, picture, on_event=on_event)


def _exports(tokenizer: TrainedTokenizer) -> None:
    """Each file is written only when its button is clicked."""
    download = partial(st.download_button, on_click="ignore", width="stretch")
    download(tr("Merge table (CSV)"), partial(merges_csv, tokenizer), "merges.csv", "text/csv")
    download(
        tr("Vocabulary (CSV)"), partial(vocabulary_csv, tokenizer), "vocabulary.csv", "text/csv"
    )
    in_bytes = tokenizer.unit == "byte"
    name = "tokenizer.json"
    download(name, tokenizer.to_json, name, "application/json", disabled=not in_bytes)
    if not in_bytes:
        st.caption(md("Start from bytes to export a tokenizer for Hugging Face."))
