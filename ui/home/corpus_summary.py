"""What the corpus holds: its beginning, its counts and its word frequencies."""

import html

import streamlit as st

from core.corpus import Corpus
from core.corpus.frequencies import Frequencies, frequencies
from core.corpus.samples import SAMPLES
from core.locales import tr
from ui.frame import charts, controls, shell
from ui.frame.text import md, verbatim
from ui.frame.workspace import Workspace
from ui.home.figures import by_rank, commonest
from ui.home.settings import PLOT
from ui.shared import word_list
from ui.shared.corpus import folded_words

_PREVIEW = 4000  # characters


def show(workspace: Workspace) -> None:
    corpus = workspace.corpus
    with st.container(key="corpus"):
        st.markdown(_title(corpus))
        left, right = st.columns([2, 3], gap="medium")
        shown = corpus.text[:_PREVIEW].strip("\n") + "…" * (len(corpus.text) > _PREVIEW)
        left.html(f'<div id="preview" tabindex="0">{html.escape(shown)}</div>')
        with right:
            top = st.container()
            with controls.row("words"):
                draw = commonest if controls.tabs(workspace, PLOT) == "top" else by_rank
                word_list.editor(workspace)
            with shell.guard():
                counted = workspace.run(frequencies, folded_words(workspace))
                top.html(_counts(corpus, counted))
                if counted.distinct:
                    charts.show(draw(counted), "word-frequencies")


def _title(corpus: Corpus) -> str:
    if corpus.sample is None:
        return f"**{verbatim(corpus.name)}** &ensp; {md('No other visitor can see this text.')}"
    sample = SAMPLES[corpus.sample]
    return f"**{md(sample.title)}** &ensp; {md(sample.description)}"


def _counts(corpus: Corpus, counted: Frequencies) -> str:
    counts = {
        tr("characters"): len(corpus.text),
        tr("sentences"): counted.sentences,
        tr("words"): counted.total,
        tr("different words"): counted.distinct,
        tr("used only once"): counted.once,
    }
    tiles = "".join(f"<div><b>{count:,}</b>{name}</div>" for name, count in counts.items())
    return f'<div id="counts">{tiles}</div>'
