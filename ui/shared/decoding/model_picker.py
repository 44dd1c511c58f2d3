"""The one model picker, and the prompt that goes with it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from core import hub
from core.errors import Message
from core.lm.prompts import first_words
from core.lm.table import TableModel
from core.locales import language, tr
from ui.frame import controls, pins
from ui.frame.kinds import Setting
from ui.frame.settings import SEED
from ui.frame.text import md, verbatim
from ui.frame.workspace import Workspace
from ui.shared import corpus, download
from ui.shared.decoding import prompts
from ui.shared.decoding.prompted import Prompted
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
from ui.shared.tokenizer import settings as bpe
from ui.shared.transformer import settings as transformer

OFFERED_PROMPTS = 12
NAMED_UNKNOWNS = 8


def show(workspace: Workspace) -> str:
    """Draw the picker and return its code. `models.language_model` gives the model."""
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


def prompt(workspace: Workspace, opening: prompts.Opening = prompts.for_search) -> None:
    """A table brings its own prompt, so for it this offers the worked examples."""
    if workspace.get(MODEL) == "table":
        resets = (TABLE_ROWS, BEAM_WIDTH, DEPTH, *TREE_MARKS)
        controls.select(workspace, EXAMPLE, labels=_examples(workspace), resets=resets)
        return
    controls.text(
        workspace, PROMPT, resets=TREE_MARKS, automatic=prompts.current(workspace, opening)
    )
    carried = workspace.run(first_words, workspace.get(SENTENCE), corpus.words(workspace))
    offered = dict.fromkeys(filter(None, [carried, *prompts.from_corpus(workspace)]))
    if offered:
        st.menu_button(
            tr("Examples"),
            list(offered)[:OFFERED_PROMPTS],
            format_func=verbatim,
            help=md("How your sentence begins, and how the corpus's sentences often do."),
            key="prompt-ideas",
            on_click=lambda: use_prompt(workspace, st.session_state["prompt-ideas"]),
        )


def _examples(workspace: Workspace) -> dict[str, Message | str]:
    """Of two that differ only in language, offer the one in use, or else the reader's."""
    current, offered = workspace.get(EXAMPLE), dict[Message | str, str]()
    is_chinese = language.get() == "zh"
    for code, label in EXAMPLE.options.items():
        offered.setdefault(label, code)
        if is_chinese and code.endswith("-zh"):
            offered[label] = code
    offered[EXAMPLE.options[current]] = current
    return {code: label for label, code in offered.items()}


def order(workspace: Workspace) -> None:
    """For the page's further settings; only an n-gram has an order."""
    if workspace.get(MODEL) in ("words", "bpe"):
        controls.slider(workspace, ORDER, resets=TREE_MARKS)


def pin(
    workspace: Workspace,
    settings: Sequence[Setting[Any]],
    opening: prompts.Opening = prompts.for_search,
    automatic: Mapping[Setting[Any], Callable[[Workspace], object]] | None = None,
) -> Workspace | None:
    """The pin, for a result that follows from the model, its prompt and these settings.

    `automatic` gives a run's value of each setting whose default the page works out.
    """
    runs = [run for run in (workspace, workspace.pinned) if run]
    shaping = dict.fromkeys(it for run in runs for it in _model_settings(run.get(MODEL)))

    def resolved(run: Workspace) -> dict[Setting[Any], object]:
        values = {setting: value(run) for setting, value in (automatic or {}).items()}
        if run.get(MODEL) != "table":
            values[PROMPT] = prompts.current(run, opening)
        return values

    return pins.control(workspace, [MODEL, *shaping, *settings], resolved)


def _model_settings(code: str) -> list[Setting[Any]]:
    tokenizer: list[Setting[Any]] = [bpe.UNIT, bpe.VOCABULARY]
    match code:
        case "table":
            return [EXAMPLE, TABLE_ROWS]
        case "words":
            return [PROMPT, ORDER]
        case "bpe":
            return [PROMPT, ORDER, *tokenizer]
        case "transformer":
            training = [it for it in vars(transformer).values() if isinstance(it, Setting)]
            return [PROMPT, *tokenizer, *training, SEED]
    return [PROMPT]


def use_prompt(workspace: Workspace, text: str) -> None:
    workspace.set(PROMPT, text[: PROMPT.longest])
    workspace.reset(*TREE_MARKS)


def notices(prompted: Prompted) -> None:
    """What the model makes of the prompt, where that is not what was typed."""
    if prompted.healed:
        text = md(
            "Token healing: the prompt stops inside a usual token, so the first step writes "
            "“{end}” again, as the start of a whole token.",
            end=prompted.healed,
        )
        st.caption(f":material/healing: {text}")
    mark_unknown(prompted)


def table_notices(prompted: Prompted) -> None:
    if isinstance(prompted.model, TableModel):
        for notice in prompted.model.notices():
            st.caption(md(notice))


def mark_unknown(prompted: Prompted) -> None:
    if unknown := prompted.model.unknown(prompted.prompt):
        names = " ".join(
            f":orange-background[{verbatim(word)}]" for word in unknown[:NAMED_UNKNOWNS]
        )
        more = " …" if len(unknown) > NAMED_UNKNOWNS else ""
        notice = md("The model has never seen these, so they tell it nothing:")
        st.markdown(f":material/help: {notice} {names}{more}")
