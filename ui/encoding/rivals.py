"""The tokenizers that ours is set against: pretrained ones, and one that the visitor brought."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import regex
import streamlit as st

from core import hub
from core.errors import Message
from core.locales import tr
from core.memory.bpe import foreign_bytes
from ui.encoding import bring
from ui.encoding.settings import KNOW_CHINESE, LINES, SWITCHES, TEXTS
from ui.frame import controls, shell
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.shared import download
from ui.shared.settings import SENTENCE


@dataclass(frozen=True, eq=False)
class Rival:
    name: str
    key: str  # stands for it in the keys of results
    tokenizer: Any  # a `tokenizers.Tokenizer`
    nbytes: int


def lines(workspace: Workspace) -> str:
    """Compare's own text, which starts as the sentence that is carried along the trail."""
    typed = workspace.chosen(LINES)
    return workspace.get(SENTENCE) if typed is None else typed


def is_shown(workspace: Workspace, entry: hub.Entry) -> bool:
    """By default, those that know Chinese join in when there is Chinese to cut."""
    if (chosen := workspace.chosen(SWITCHES[entry.code])) is not None:
        return chosen
    return (
        SWITCHES[entry.code] not in KNOW_CHINESE
        or workspace.corpus.language == "zh"
        or workspace.get(TEXTS) == "languages"
        or bool(regex.search(r"\p{Han}", lines(workspace)))
    )


def picker(workspace: Workspace) -> None:
    with controls.more(tr("Tokenizers")):
        for entry in hub.TOKENIZERS:
            controls.toggle(workspace, SWITCHES[entry.code], automatic=is_shown(workspace, entry))
        if own := bring.brought(workspace):
            label = md("Remove {name}", name=own.file.name)
            st.button(label, "remove-tokenizer", on_click=bring.remove, args=[workspace])
        st.caption(md("To add a tokenizer of your own, upload its tokenizer.json on Home."))


def pretrained(workspace: Workspace) -> list[hub.Entry]:
    return [it for it in hub.TOKENIZERS if is_shown(workspace, it) and hub.is_cached(it)]


def ready(workspace: Workspace) -> list[Rival]:
    """The visitor's own, then the pretrained ones. One that is not ready holds up no other."""
    with shell.guard():
        download.ready(workspace, *(it for it in hub.TOKENIZERS if is_shown(workspace, it)))
    found = brought(workspace)
    for entry in pretrained(workspace):
        with shell.guard():
            label = Message("Loading {name}", name=entry.name)
            found.append(
                workspace.job(
                    partial(_load, entry),
                    label=label,
                    memory=_bytes(entry),
                    seconds=entry.megabytes / 5,
                )
            )
    return found


def brought(workspace: Workspace) -> list[Rival]:
    own = bring.brought(workspace)
    return [Rival(own.file.name, own.digest, own.tokenizer, own.nbytes)] if own else []


def _load(entry: hub.Entry) -> Rival:
    return Rival(entry.name, entry.code, hub.load_tokenizer(entry), _bytes(entry))


def _bytes(entry: hub.Entry) -> int:
    return foreign_bytes(int(entry.megabytes * 1e6))
