"""Translation, with its beam tree, and the picked language model."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core import hub
from core.errors import Message
from core.pictures.picture import Picture
from core.pictures.tasks.plans import COUNTING, PLANS
from core.pictures.tasks.pretrained import continuation_picture, translation_picture
from core.pictures.tree.pinned_text import Written
from core.pictures.tree.texts import Speller
from core.tasks.records import Writing
from core.tasks.translation import SentenceTranslator, Translation, translate
from core.tasks.writers import Reader, continue_text, pretrained_vectors, transformer_vectors
from ui.frame import controls, pins, shell
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.jobs.keys import key_of, remember_origin
from ui.shared.decoding import model_picker
from ui.shared.decoding import tree as search_tree
from ui.shared.decoding.prompted import prompted
from ui.shared.decoding.settings import ENDINGS, MODEL, OWN_MODELS
from ui.tasks import diagram, models
from ui.tasks.settings import OPENED, PENALTY, SOURCE, TARGET, TREE_STEP, WIDTH

_SECONDS_A_TOKEN = 0.1  # of the source, for beam search and greedy together


def pin(workspace: Workspace, task: str) -> None:
    if task == "language":
        model_picker.pin(workspace, [])
    else:
        pins.control(workspace, [SOURCE, TARGET, WIDTH, PENALTY])


def translation(run: Workspace, loaded: hub.Loaded) -> tuple[SentenceTranslator, Translation]:
    # Cached, each text's translator would charge the memory budget for the weights again.
    source = loaded, run.get(SOURCE), run.get(TARGET)
    translator = SentenceTranslator(*source)
    remember_origin(translator, key_of((SentenceTranslator, *source)))
    call = partial(translate, translator, width=run.get(WIDTH), length_penalty=run.get(PENALTY))
    seconds = sum(len(part.source_ids) for part in translator.parts) * _SECONDS_A_TOKEN
    label = Message("Asking the model")
    return translator, run.job(call, label=label, memory=hub.CACHE_BYTES, seconds=seconds)


def show_translation(workspace: Workspace) -> None:
    marks = (OPENED, TREE_STEP)
    with controls.row():
        text = controls.text(workspace, SOURCE, resets=marks)
        models.offer_sentence(workspace, SOURCE, *marks)
        controls.select(workspace, TARGET, resets=marks, width=150)
        controls.number(workspace, WIDTH, resets=marks, width=140)
        controls.number(workspace, PENALTY, resets=marks, width=150)
    models.warn_unless_english(text)
    draw_tree: Callable[[], None] | None = None

    def run() -> Picture | None:
        nonlocal draw_tree
        if (loaded := models.on_request(workspace, "translation")) is None:
            return None
        translator, result = translation(workspace, loaded)
        a = translation(pinned, loaded)[1] if (pinned := workspace.pinned) else None
        draw_tree = partial(
            search_tree.show,
            workspace,
            translator,
            [],
            result.search,
            root="▶",
            pinned=Written(Speller(translator, [], "▶"), a.search.beam.best) if a else None,
            penalty=PENALTY,
            position=TREE_STEP,
            opened=OPENED,
            key="translation",
        )
        return translation_picture(result.writing, pinned=a.writing if a else None)

    diagram.show(workspace, PLANS["translation"], run)
    models.credit("translation")
    if draw_tree:
        st.markdown(md("**How beam search found it**"))
        draw_tree()


def reader_of(run: Workspace) -> Reader | None:
    if (model := run.get(MODEL)) == "transformer":
        return transformer_vectors
    return None if model in OWN_MODELS else pretrained_vectors


def continuation(run: Workspace) -> Writing:
    start = prompted(run, ENDINGS)
    return start.run(run, partial(continue_text, start.model, start.prompt, reader_of(run)))


def show_language_model(workspace: Workspace) -> None:
    with controls.row():
        model_picker.show(workspace)
        model_picker.prompt(workspace)

    def run() -> Picture | None:
        if not model_picker.is_ready(workspace):
            return None
        start = prompted(workspace, ENDINGS)
        (model_picker.notices if start.prompt_ids else model_picker.mark_unknown)(start)
        b, a = continuation(workspace), None
        with shell.guard():
            a = continuation(pinned) if (pinned := workspace.pinned) else None
        return continuation_picture(b, pinned=a)

    diagram.show(workspace, PLANS["language"] if reader_of(workspace) else COUNTING, run)
    if workspace.get(MODEL) not in OWN_MODELS:
        models.credit(workspace.get(MODEL))
