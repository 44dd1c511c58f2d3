"""One text under every tokenizer, a row each."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from core import hub
from core.bpe import compare
from core.errors import Message
from ui import controls, player, shell
from ui.locales import md
from ui.results.corpus import words
from ui.results.tokens import tokenizer
from ui.settings.compare import CHINESE, ENGLISH, TEXTS
from ui.settings.sentence import SENTENCE
from ui.views import download
from ui.workspace import Workspace

_LABELS = {
    "bytes": Message("Bytes"),
    "characters": Message("Characters"),
    "words": Message("Words"),
    "bpe": Message("Our BPE"),
    "vocabulary": Message("vocabulary {size}"),
    "tokens": Message("tokens"),
    "rate": Message("{rate} chars/token"),
    "unknowns": Message("{count} unknown"),
    "id": Message("id {id}"),
    "no_id": Message("Not in the vocabulary"),
}


def show(workspace: Workspace) -> None:
    with controls.row("compare"):
        if controls.segments(workspace, TEXTS, label_visibility="collapsed") == "own":
            texts = [controls.text(workspace, SENTENCE, label_visibility="collapsed")]
        else:
            texts = [ENGLISH, CHINESE]
            st.caption(md("The same sentence twice. A model pays for each token that it reads."))
    with shell.guard():
        download.ready(workspace, *hub.TOKENIZERS)
    rows = [_row(name, [cut(text) for text in texts]) for name, cut in cutters(workspace).items()]
    player.show(workspace, "compare", player.pack({"rows": rows}), labels=_LABELS)


def cutters(workspace: Workspace) -> dict[str, Callable[[str], compare.Cut]]:
    """Ours by their code, then the pretrained ones that are at hand by their name."""
    corpus = words(workspace)
    return {
        "bytes": compare.as_bytes,
        "characters": partial(workspace.run, compare.as_characters, corpus=corpus),
        "words": partial(workspace.run, compare.as_words, corpus=corpus),
        "bpe": partial(compare.as_bpe, tokenizer=tokenizer(workspace)),
    } | {
        entry.name: partial(
            compare.as_pretrained, tokenizer=workspace.run(hub.load_tokenizer, entry)
        )
        for entry in hub.TOKENIZERS
        if hub.is_cached(entry)
    }


def _row(name: str, cuts: Sequence[compare.Cut]) -> dict[str, object]:
    return {
        "name": name,
        "ours": name in _LABELS,
        "vocabulary": cuts[0].vocabulary_size,
        "cuts": [
            {
                "labels": cut.labels,
                "ids": cut.ids,
                "unknowns": cut.unknowns,
                "rate": f"{cut.characters_per_token:.1f}",
            }
            for cut in cuts
        ],
    }
