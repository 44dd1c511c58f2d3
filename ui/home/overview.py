"""Home's picture: one sentence at every stage of the trail, each stage a link."""

import random
from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from core import journey
from core.errors import Message
from core.locales import tr
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.frame import controls, player
from ui.frame.pages import PAGES
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.home import results
from ui.shared.settings import SENTENCE

_LINKED = ("merges", "embeddings", "language_model", "search")
_LABELS = {
    "text": Message("Text"),
    "text_note": Message("one sentence, word by word"),
    "merges": Message("Tokens"),
    "merges_note": Message("pieces and ids after {count} merges"),
    "embeddings": Message("Vectors"),
    "embeddings_note": Message("{count} numbers, and the nearest word"),
    "language_model": Message("Language model"),
    "language_model_note": Message("each word's chance of coming next"),
    "search": Message("Generated text"),
    "search_note": Message("the model carries on"),
    "searched": Message("beam search"),
    "sampled": Message("sampling"),
    "rare": Message("too rare"),
    "unknown": Message("never seen"),
    "cosine": Message("The nearest word, at cosine {cosine}"),
    "far": Message("The nearest word, but not a close one: cosine {cosine}"),
    "likeliest": Message("The model's first guess here: {word}"),
}


def show(workspace: Workspace) -> None:
    _sentence_controls(workspace)
    stages: dict[str, object] = {}
    try:
        stages.update(results.stages(workspace))
    finally:  # draw the stages that are ready; the shell shows the progress of the next
        if stages:
            _draw(workspace, stages)
    if len(workspace.corpus.text) > journey.EXCERPT:
        st.caption(
            md(
                "This preview learns from the first {count:,} characters. "
                "The other pages learn from the whole corpus.",
                count=journey.EXCERPT,
            )
        )


def _sentence_controls(workspace: Workspace) -> None:
    def shuffle() -> None:
        workspace.set(SENTENCE, journey.another_sentence(workspace.corpus.text, random.Random()))

    with st.container(horizontal=True, vertical_alignment="center", key="sentence"):
        st.markdown(md("**Follow one sentence down the trail**"), width=275)
        controls.text(workspace, SENTENCE, label_visibility="collapsed", icon=":material/edit:")
        st.button(tr("Another"), icon=":material/shuffle:", on_click=shuffle)


def _draw(workspace: Workspace, stages: dict[str, object]) -> None:
    address = workspace.address()

    def follow(_: str, page: str) -> None:
        if page in _LINKED:
            st.switch_page(PAGES[page].script, query_params=address)

    links = {page: f"{PAGES[page].path}?{urlencode(address)}" for page in _LINKED}
    sizes = {"merges": journey.MERGES, "dimensions": journey.DIMENSIONS, "close": journey.CLOSE}
    record = sizes | {name: _plain(result) for name, result in stages.items()} | {"links": links}
    player.show(workspace, Picture("trail", pack(record), labels=_LABELS), on_event=follow)


def _plain(result: Any) -> object:
    if isinstance(result, list):
        return [_plain(item) for item in result]
    return asdict(result) if hasattr(result, "__dataclass_fields__") else result
