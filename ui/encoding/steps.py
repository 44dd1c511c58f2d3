"""The encoder, one pop of its heap at a time."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.bpe import Tokenizer
from core.bpe.rules import tokenizer_from_rules
from core.bpe.trace import trace_encoding
from core.locales import tr
from core.pictures import encoding
from ui.encoding.settings import (
    CHINESE_EXAMPLES,
    EXAMPLES,
    RULES,
    RULES_TEXT,
    SOURCE,
    STEP,
    STEP_STAMP,
)
from ui.frame import controls, player, shell
from ui.frame.settings import LANGUAGE
from ui.frame.stamps import forget_if_changed
from ui.frame.workspace import Workspace
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer import picker
from ui.shared.tokenizer.results import tokenizer, words_of_token
from ui.shared.tokenizer.settings import CLICKED_IN_ENCODING


def show(workspace: Workspace, row: DeltaGenerator) -> None:
    with row:
        source = controls.segments(workspace, SOURCE, store=partial(_choose_source, workspace))
        if is_typed := source == "typed":
            _typed_controls(workspace)
        else:
            controls.text(workspace, SENTENCE)
            with controls.more():
                picker.unit_and_size(workspace)
    rules, text = tokenizer_and_text(workspace)
    trace = workspace.run(trace_encoding, rules, text)
    forget_if_changed(workspace, STEP_STAMP, trace.spans, STEP, CLICKED_IN_ENCODING)
    place, found = st.container(), None
    with shell.guard():  # the picture stays while the corpus is indexed
        found = None if is_typed else words_of_token(workspace, CLICKED_IN_ENCODING)
    picture = workspace.run(encoding.picture, rules, text=text, found=found)
    with place:
        player.show(
            workspace,
            picture,
            position=STEP,
            on_event=lambda _, token: workspace.set(CLICKED_IN_ENCODING, int(token)),
        )


def tokenizer_and_text(workspace: Workspace) -> tuple[Tokenizer, str]:
    if workspace.get(SOURCE) == "trained":
        return tokenizer(workspace), workspace.get(SENTENCE)
    text = workspace.get(RULES_TEXT)
    return workspace.run(tokenizer_from_rules, workspace.get(RULES), text), text


def _choose_source(workspace: Workspace, source: str) -> None:
    """The defaults stay English, since links rely on them. Chinese opens on its own example."""
    workspace.set(SOURCE, source)
    is_untouched = workspace.chosen(RULES) is None and workspace.chosen(RULES_TEXT) is None
    if source == "typed" and is_untouched and workspace.get(LANGUAGE) == "zh":
        _use_example(workspace, *next(iter(CHINESE_EXAMPLES.items())))


def _use_example(workspace: Workspace, text: str, rules: str) -> None:
    workspace.set(RULES, rules)
    workspace.set(RULES_TEXT, text)
    workspace.reset(STEP)


def _typed_controls(workspace: Workspace) -> None:
    examples = CHINESE_EXAMPLES if workspace.get(LANGUAGE) == "zh" else EXAMPLES
    controls.text(workspace, RULES)
    controls.text(workspace, RULES_TEXT)
    for text, rules in examples.items():
        use = partial(_use_example, workspace, text, rules)
        st.button(text, on_click=use, help=tr("Load this example"))
