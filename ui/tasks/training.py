"""Classification and regression, trained here on a labelled table."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

import streamlit as st

from core import hub
from core.errors import Message, UserError
from core.locales import tr
from core.pictures.tasks import curve_picture, explanation_picture, mistakes_picture
from core.pictures.tasks.diagram import outline
from core.pictures.tasks.plans import trained_plan
from core.tasks import Evaluation
from core.tasks.evaluation import MOST_ENCODED_ROWS
from core.tasks.features import FeatureKind
from core.tasks.heads import Explanation
from ui.frame import controls, pins, player, shell
from ui.frame.kinds import Setting, Text
from ui.frame.settings import SEED
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.jobs.client import Pending, Stopped
from ui.shared import download
from ui.tasks import bring, table_picker
from ui.tasks.results import Training
from ui.tasks.settings import (
    FEATURES,
    LABEL_COLUMNS,
    OWN,
    STAGE,
    TABLE,
    TEXT_COLUMN,
    TRIED,
    VECTORS_FROM,
)

# Only shown, and never set. See `Training.sentence`.
_TYPED = replace(TRIED, key="task-sentence-box")
_TABLE_NAME = Text("task-table-name", TABLE.label, "")


def pin(training: Training) -> None:
    runs = [run for run in (training, training.pinned) if run]
    settings: list[Setting[Any]] = [_TABLE_NAME]
    if len(runs) == 2 and all(map(_columns, runs)):
        settings += [TEXT_COLUMN, LABEL_COLUMNS[training.task]]
    settings += [FEATURES, SEED]
    if any(run.workspace.get(FEATURES) == "vectors" for run in runs):
        settings += [VECTORS_FROM, *(it for it in training.corpus_vectors.settings if it != SEED)]

    def resolved(workspace: Workspace) -> dict[Setting[Any], object]:
        run = replace(training, workspace=workspace)
        return {_TABLE_NAME: _table_name(run), **_columns(run)}

    pins.control(training.workspace, settings, resolved)


def _table_name(run: Training) -> str:
    if run.table_code == OWN:
        with suppress(UserError):
            return bring.file_of(run.workspace).upload.name
    return tr(TABLE.options[run.table_code])


def _columns(run: Training) -> dict[Setting[Any], object]:
    """The settings that follow from the table, if it is at hand."""
    values: dict[Setting[Any], object] = {}
    with suppress(UserError, Pending, Stopped):
        values |= {TEXT_COLUMN: run.text_column, LABEL_COLUMNS[run.task]: run.label_column}
        values[VECTORS_FROM] = run.vectors_from
    return values


def show(training: Training) -> None:
    workspace, row = training.workspace, controls.row()
    with row:
        table_picker.tables(training)
    result: tuple[Evaluation, Explanation] | None = None
    with shell.guard():
        table_picker.take_upload(workspace)
        with row:
            _controls(training)
        st.caption(" ".join(map(md, _facts(training))))
        if workspace.get(FEATURES) != "sentences" or download.ready(
            workspace, hub.SENTENCE_ENCODER
        ):
            result = training.evaluation(), training.explanation(training.sentence)
    if result is None:
        kind = cast(FeatureKind, workspace.get(FEATURES))
        player.show(workspace, outline(trained_plan(kind, numbers=training.has_numbers)))
    else:
        _pictures(training, *result)


def _controls(training: Training) -> None:
    workspace = training.workspace
    table_picker.columns(training)
    controls.select(workspace, FEATURES, width=180)
    controls.text(workspace, _TYPED, automatic=training.sentence, store=training.use_sentence)
    with controls.more():
        controls.number(workspace, SEED)
        with suppress(UserError, Pending, Stopped):  # the page says why, below the controls
            controls.segments(workspace, VECTORS_FROM, automatic=training.vectors_from)


def _facts(training: Training) -> list[Message]:
    """Where the labels come from, and what became of each row."""
    data, is_own = training.data, training.table_code == OWN
    facts = [] if is_own else [Message("These reviews are model-written and model-labelled.")]
    facts.append(
        Message(
            "The head trains on {training:,} rows, and {held:,} are held out to test it.",
            training=len(data.training),
            held=len(data.held_out),
        )
    )
    if training.workspace.get(FEATURES) == "sentences" and len(data.training) > MOST_ENCODED_ROWS:
        slow = Message(
            "The sentence encoder is slow, so it gets {count:,}.", count=MOST_ENCODED_ROWS
        )
        facts.append(slow)
    if count := data.training.incomplete:
        facts.append(
            Message(
                "{count:,} {count:row has|rows have} no text or no usable label, and "
                "{count:is|are} left out.",
                count=count,
            )
        )
    if count := data.repeats:
        facts.append(
            Message(
                "{count:,} repeated {count:row is|rows are} left out, so that no text is on both "
                "sides.",
                count=count,
            )
        )
    return [*facts, *training.table.notices]


def _pictures(training: Training, evaluation: Evaluation, explanation: Explanation) -> None:
    workspace = training.workspace
    others: list[Evaluation] = []
    tested_a, explained_a = None, None
    if (a := training.pinned) is not None:
        with shell.guard():
            tested_a, explained_a = _of_run_a(a, training.sentence)
    left, right = st.columns([2, 1])
    with left:
        player.show(workspace, explanation_picture(explanation, pinned=explained_a), position=STAGE)
    with right:
        plot = st.container()
        with shell.guard():  # the other curves join as they become ready
            others += filter(None, [training.encoded, training.evaluation("counts")])
            others.append(training.evaluation("vectors"))
            st.caption(md(_about_vectors(training)))
        others = [it for it in others if it.kind != evaluation.kind]
        with plot:
            player.show(workspace, curve_picture(evaluation, others=others, pinned=tested_a))

    def try_text(_: str, row: int) -> None:
        training.use_sentence(evaluation.held_out.texts[row])

    player.show(workspace, mistakes_picture(evaluation, pinned=tested_a), on_event=try_text)


def _of_run_a(a: Training, sentence: str) -> tuple[Evaluation, Explanation]:
    try:
        return a.evaluation(), a.explanation(sentence)
    except UserError as error:
        raise UserError("Run A cannot be shown. {reason}", reason=error.message) from error


def _about_vectors(training: Training) -> Message:
    if training.vectors_from == "corpus":
        return Message(
            "The word vectors are the Word embeddings page's. They know {share:.0%} of the "
            "held-out words.",
            share=training.coverage,
        )
    return Message(
        "The word vectors are learned from the training texts. They know {share:.0%} of the "
        "held-out words.",
        share=training.coverage,
    )
