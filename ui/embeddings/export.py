"""Downloads of the vectors and the map. A file is written only when it is asked for."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.embeddings import Embeddings, WordVectors, export
from ui.frame import shell
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.shared.word_map.results import word_map


def show(workspace: Workspace, trained: Embeddings) -> None:
    count, dim = trained.vectors.shape
    st.markdown(md("**{count:,} words, {dim} numbers each.**", count=count, dim=dim))
    text, projector, places = st.columns(3, border=True)
    with text:
        st.markdown(md("**word2vec text**, for gensim and most other tools"))
        _download("vectors.txt", partial(export.word2vec_text, trained))
        code = "KeyedVectors.load_word2vec_format('vectors.txt')"
        st.code(code, wrap_lines=True)
    with projector:
        st.markdown(md("**Embedding Projector**: give both files to its Load button"))
        _download("vectors.tsv", partial(export.projector_vectors, trained))
        _download("metadata.tsv", partial(export.projector_metadata, trained))
    with places, shell.guard():
        st.markdown(md("**The map's coordinates**, as it is set now, for a spreadsheet"))
        laid_out = word_map(workspace, trained)
        words = [trained.words[row] for row in laid_out.grouping.rows]
        _download("map.csv", partial(export.map_csv, words, laid_out.projection.points))
    first = WordVectors(trained.words[:10], trained.vectors[:10], trained.counts[:10])
    st.markdown(md("The file's first words:"))
    st.code(export.word2vec_text(first).decode().partition("\n")[2], language=None)


def _download(name: str, write: Callable[[], bytes]) -> None:
    st.download_button(name, write, name, icon=":material/download:", on_click="ignore")
