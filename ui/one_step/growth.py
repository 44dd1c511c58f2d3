"""The corpus's distinct n-grams, which keep growing, against BPE's fixed vocabulary."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.embeddings.options import suited_options
from core.embeddings.textbook.growth import growth_bytes, ngram_growth
from core.errors import Message
from ui.frame import charts
from ui.frame.settings import SEED
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.one_step.figures import growth_figure
from ui.shared.corpus import folded_words
from ui.shared.tokenizer.results import tokenizer


def show(workspace: Workspace, row: DeltaGenerator) -> None:
    words, seed = folded_words(workspace), workspace.get(SEED)
    options = workspace.run(suited_options, words)
    shortest, longest = options.shortest, options.longest
    growth = workspace.job(
        partial(ngram_growth, words, shortest=shortest, longest=longest, seed=seed),
        label=Message("Counting n-grams"),
        memory=growth_bytes(shortest, longest),
    )
    vocabulary = tokenizer(workspace).vocabulary_size
    charts.show(growth_figure(growth, vocabulary, shortest, longest), "ngram-growth")
    st.markdown(
        md(
            "New words bring new n-grams, so their number cannot be known in advance, "
            "and fastText hashes them into a table. BPE's vocabulary has the size you chose."
        )
    )
    if not growth.whole_corpus:
        st.caption(
            md(
                "This counts only {count:,} of the corpus's words.",
                count=int(growth.words_read[-1]),
            )
        )
