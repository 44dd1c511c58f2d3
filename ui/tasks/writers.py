"""Translation, with its beam tree, and the picked language model."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from core.errors import Message
from core.pictures.tasks.plans import COUNTING, PLANS, Plan
from core.tasks.records import Writing
from core.tasks.writers import (
    Reader,
    continue_text,
    pretrained_vectors,
    transformer_vectors,
    translate,
    translator_for,
)
from ui.frame import controls
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.jobs.keys import key_of, remember_origin
from ui.shared.decoding import model_picker
from ui.shared.decoding import tree as search_tree
from ui.shared.decoding.prompted import prompted
from ui.shared.decoding.settings import ENDINGS, MODEL, OWN_MODELS
from ui.tasks import diagram, models
from ui.tasks.diagram import Filling
from ui.tasks.settings import OPENED, SOURCE, TARGET, TREE_STEP, WIDTH


def show_translation(workspace: Workspace) -> None:
    marks = (OPENED, TREE_STEP)
    with controls.row():
        text = controls.text(workspace, SOURCE, resets=marks)
        models.offer_sentence(workspace, SOURCE, *marks)
        language = controls.select(workspace, TARGET, resets=marks, width=170)
        width = controls.number(workspace, WIDTH, resets=marks, width=140)
    models.warn_unless_english(text)
    draw_tree: Callable[[], None] | None = None

    def run() -> Filling | None:
        nonlocal draw_tree
        if (loaded := models.on_request(workspace, "translation")) is None:
            return None
        # Cached, each sentence's translator would charge the memory budget for the weights again.
        translator = translator_for(loaded, text, language)
        remember_origin(translator, key_of((translator_for, loaded, text, language)))
        call = partial(translate, translator, width=width)
        result = workspace.job(call, label=Message("Asking the model"))
        tree = partial(search_tree.show, workspace, translator, [], result.search)
        draw_tree = partial(tree, root="▶", position=TREE_STEP, opened=OPENED, key="translation")
        return _filling(PLANS["translation"], result.writing, "translation")

    diagram.show(workspace, PLANS["translation"], run)
    models.credit("translation")
    if draw_tree:
        st.markdown(md("**How beam search found it**"))
        draw_tree()


def show_language_model(workspace: Workspace) -> None:
    with controls.row():
        model_picker.show(workspace)
        model_picker.prompt(workspace)
    reader = _reader(workspace.get(MODEL))
    plan = PLANS["language"] if reader else COUNTING

    def run() -> Filling | None:
        if not model_picker.is_ready(workspace):
            return None
        chosen = prompted(workspace, ENDINGS)
        model_picker.mark_unknown(chosen)
        call = partial(continue_text, chosen.model, chosen.model.encode(chosen.prompt), reader)
        return _filling(plan, chosen.run(workspace, call), "continuation")

    diagram.show(workspace, plan, run)
    if workspace.get(MODEL) not in OWN_MODELS:
        models.credit(workspace.get(MODEL))


def _reader(model: str) -> Reader | None:
    if model == "transformer":
        return transformer_vectors
    return None if model in OWN_MODELS else pretrained_vectors


def _filling(plan: Plan, writing: Writing, kind: str) -> Filling:
    output = {
        "kind": kind,
        "bars": writing.first_choices,
        "tokens": writing.tokens,
        "probabilities": np.exp(writing.log_probs),
        "text": writing.text,
    }
    losses = [(Message("if this text is right"), writing.loss)]
    sizes = {"V": writing.vocabulary_size, "m": len(writing.tokens)}
    return Filling(plan, writing.reading, output, losses, sizes)
