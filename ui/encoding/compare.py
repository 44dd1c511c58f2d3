"""One text under every tokenizer, a row each."""

from collections.abc import Sequence

import streamlit as st

from core import hub
from core.bpe import compare
from core.errors import Message
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.encoding.settings import CHINESE, ENGLISH, TEXTS
from ui.frame import controls, player, shell
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.shared import download
from ui.shared.corpus import words
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer.results import tokenizer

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
    columns = [_cuts(workspace, text) for text in texts]
    rows = [_row(name, [column[name] for column in columns]) for name in columns[0]]
    player.show(workspace, Picture("compare", pack({"rows": rows}), labels=_LABELS))


def _cuts(workspace: Workspace, text: str) -> dict[str, compare.Cut]:
    """Ours by their code, then the pretrained ones that are at hand by their name."""
    cuts = {
        "bytes": compare.as_bytes(text),
        "characters": workspace.run(compare.as_characters, text, words(workspace)),
        "words": workspace.run(compare.as_words, text, words(workspace)),
        "bpe": compare.as_bpe(text, tokenizer(workspace)),
    }
    for entry in filter(hub.is_cached, hub.TOKENIZERS):
        cuts[entry.name] = compare.as_pretrained(text, workspace.run(hub.load_tokenizer, entry))
    return cuts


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
