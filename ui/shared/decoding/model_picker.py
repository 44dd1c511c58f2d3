"""The one model picker, and the prompt that goes with it."""

import streamlit as st

from core import hub
from core.errors import Message
from core.lm.prompts import first_words
from core.locales import tr
from ui.frame import controls
from ui.frame.text import md, verbatim
from ui.frame.workspace import Workspace
from ui.shared import download
from ui.shared.decoding import prompts
from ui.shared.decoding.models import Writer
from ui.shared.decoding.settings import (
    BEAM_WIDTH,
    DEPTH,
    EXAMPLE,
    MODEL,
    ORDER,
    OWN_MODELS,
    PROMPT,
    TABLE_ROWS,
    TREE_MARKS,
)
from ui.shared.settings import SENTENCE

OFFERED_PROMPTS = 12
NAMED_UNKNOWNS = 8


def show(workspace: Workspace) -> str:
    """Draw the picker and return its code. `ui.results.models.language_model` gives the model."""
    labels: dict[str, Message | str] = dict(OWN_MODELS)
    for entry in hub.language_models():
        missing = Message("{name} (download {size:g} MB)", name=entry.name, size=entry.megabytes)
        labels[entry.code] = entry.name if hub.is_cached(entry) else missing
    width = 215 if all(map(hub.is_cached, hub.language_models())) else 290  # for "(download …)"
    return controls.select(workspace, MODEL, labels=labels, resets=TREE_MARKS, width=width)


def is_ready(workspace: Workspace) -> bool:
    """Whether the picked model is at hand. If it is not, this offers the download."""
    code = workspace.get(MODEL)
    return code in OWN_MODELS or download.ready(workspace, hub.find(code))


def prompt(workspace: Workspace) -> None:
    """A table brings its own prompt, so for it this offers the worked examples."""
    if workspace.get(MODEL) == "table":
        controls.select(workspace, EXAMPLE, resets=(TABLE_ROWS, BEAM_WIDTH, DEPTH, *TREE_MARKS))
        return
    controls.text(workspace, PROMPT, resets=TREE_MARKS)
    carried = workspace.run(first_words, workspace.get(SENTENCE))
    offered = dict.fromkeys(filter(None, [carried, *prompts.from_corpus(workspace)]))
    if offered:
        st.menu_button(
            tr("Ideas"),
            list(offered)[:OFFERED_PROMPTS],
            format_func=verbatim,
            help=md("How your sentence begins, and how the corpus's sentences often do."),
            key="prompt-ideas",
            on_click=lambda: use_prompt(workspace, st.session_state["prompt-ideas"]),
        )


def order(workspace: Workspace) -> None:
    """For the page's further settings; only an n-gram has an order."""
    if workspace.get(MODEL) in ("words", "bpe"):
        controls.slider(workspace, ORDER, resets=TREE_MARKS)


def use_prompt(workspace: Workspace, text: str) -> None:
    workspace.set(PROMPT, text[: PROMPT.longest])
    workspace.reset(*TREE_MARKS)


def mark_unknown(writer: Writer) -> None:
    if unknown := writer.model.unknown(writer.prompt):
        names = " ".join(
            f":orange-background[{verbatim(word)}]" for word in unknown[:NAMED_UNKNOWNS]
        )
        more = " …" if len(unknown) > NAMED_UNKNOWNS else ""
        notice = md("The model has never seen these, so they tell it nothing:")
        st.markdown(f":material/help: {notice} {names}{more}")
