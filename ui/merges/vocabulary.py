"""Search the vocabulary, open a token's family tree, and export the tokenizer."""

from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.bpe import TrainedTokenizer
from core.bpe.vocabulary import Family, family_tree, find_tokens, merges_csv, vocabulary_csv
from core.errors import Message
from core.locales import tr
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.frame import controls, player
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.merges.settings import QUERY, VIEW
from ui.shared.tokenizer import picker as merge_controls
from ui.shared.tokenizer import results as tokens
from ui.shared.tokenizer.settings import STEP, TOKEN

SHOWN = 300

LABELS = {
    "found": Message("Tokens found: {count}"),
    "first": Message("Tokens: the first {shown} of {count}"),
    "none": Message("No token holds that. Try fewer letters, or a larger vocabulary."),
    "family": Message("Family tree of token {token}"),
    "merge": Message("Merge {step}"),
    "jump": Message("Go to merge {step}, which made it"),
    "count": Message("Its two parts stood side by side {count} times."),
    "symbol": Message("A starting symbol: no merge made it."),
}


def show(workspace: Workspace, row: DeltaGenerator) -> None:
    with row:
        merge_controls.unit_and_size(workspace)
        query = controls.text(workspace, QUERY, resets=[TOKEN], icon=":material/search:")
    tokenizer = tokens.tokenizer(workspace)
    with row, st.popover(tr("Export"), icon=":material/download:"):
        _exports(tokenizer)

    def on_event(name: str, number: Any) -> None:
        if name == "jump":
            workspace.set(VIEW, "play")
        workspace.set(STEP if name == "jump" else TOKEN, int(number))

    drawn = workspace.run(record, tokenizer, query, workspace.get(TOKEN))
    player.show(workspace, Picture("vocabulary", drawn, labels=LABELS), on_event=on_event)


def record(tokenizer: TrainedTokenizer, query: str, token: int) -> bytes:
    found, first = find_tokens(tokenizer, query), len(tokenizer.alphabet)
    shown = found[:SHOWN]
    if not 0 <= token < tokenizer.vocabulary_size:
        # With nothing asked for, open on a tree that is worth a look.
        richest = max(shown, key=lambda token: tokenizer.lengths[token], default=-1)
        token = shown[0] if shown and query.strip() else richest

    def node(family: Family) -> dict[str, object]:
        rank = family.token - first
        return {
            "token": family.token,
            "label": tokenizer.labels[family.token],
            "step": max(rank + 1, 0),
            "count": tokenizer.merges[rank].count if rank >= 0 else 0,
            "parts": [node(part) for part in family.parts],
        }

    return pack(
        {
            "query": query,
            "found": len(found),
            "tokens": [(match, tokenizer.labels[match]) for match in shown],
            "family": node(family_tree(tokenizer, token)) if token >= 0 else None,
        }
    )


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
