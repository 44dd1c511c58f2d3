"""The controls of a training run, and its loss while it runs."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from core.embeddings import WordVectors
from core.embeddings.vector_files import FileVectors
from core.locales import tr
from ui.embeddings import bring, results, settings
from ui.embeddings.figures import live_loss
from ui.frame import charts, controls
from ui.frame.kinds import Setting
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.jobs.job import Job
from ui.shared.tokenizer.settings import UNIT, VOCABULARY


def choose(workspace: Workspace, view: str) -> None:
    if workspace.get(settings.VECTOR_FILE):
        return
    method = "fasttext"  # the race trains every method with its options
    if view != "race":
        method = controls.segments(workspace, settings.METHOD, label_visibility="collapsed")
    with controls.more(tr("Training")):
        controls.segments(workspace, settings.TRAIN_ON)
        automatic, columns = results.automatic(workspace, method), st.columns(2)
        numbers = [*settings.OPTIONS.values(), SEED]
        lows = {}
        if method == "fasttext":
            numbers += settings.NGRAM_LENGTHS.values()
            lows[settings.LONGEST] = results.ngram_lengths(workspace)[0]
        for place, setting in enumerate(numbers):
            with columns[place % 2]:
                controls.number(
                    workspace, setting, low=lows.get(setting), automatic=automatic.get(setting)
                )


def shaping(workspace: Workspace) -> tuple[Setting[Any], ...]:
    """The settings in which run A may differ. The tokenizer's matter only to vectors of tokens."""
    runs = [*filter(None, (workspace, workspace.pinned))]
    if any(run.get(settings.VECTOR_FILE) for run in runs):
        return (settings.VECTOR_FILE,)  # no setting of ours trained those
    on_tokens = all(run.get(settings.TRAIN_ON) == "bpe" for run in runs)
    return settings.SHAPING + ((UNIT, VOCABULARY) if on_tokens else ())


def in_use(run: Workspace) -> Mapping[Setting[Any], object]:
    """The value of each setting whose default follows the corpus."""
    if run.get(settings.VECTOR_FILE):
        return {}
    options = results.options(run)
    named = settings.OPTIONS | settings.NGRAM_LENGTHS
    return {setting: getattr(options, name) for name, setting in named.items()}


def vectors(workspace: Workspace) -> WordVectors:
    """Shows the loss while they train, or says which file they are from."""
    space = results.vectors(workspace, live)
    if isinstance(space, FileVectors):
        bring.describe(workspace, space)
    return space


def live(job: Job) -> None:
    charts.show(live_loss(job.losses), "loss")
