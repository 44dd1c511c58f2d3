"""Downloads of the vectors and the map. A file is written only when it is asked for."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.embeddings import WordVectors, export
from ui.frame import shell
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.shared.word_map.results import suggested_word, word_map
from ui.shared.word_map.settings import MAP_WORD
from ui.shared.word_map.word_boxes import words_asked


def show(workspace: Workspace, space: WordVectors) -> None:
    count, dim = space.vectors.shape
    st.markdown(md("**{count:,} words, {dim} numbers each.**", count=count, dim=dim))
    text, projector, places = st.columns(3, border=True)
    with text:
        st.markdown(md("**word2vec text**, for gensim and most other tools"))
        _download("vectors.txt", partial(export.word2vec_text, space))
        code = "KeyedVectors.load_word2vec_format('vectors.txt')"
        st.code(code, wrap_lines=True)
    with projector:
        st.markdown(md("**Embedding Projector**: give both files to its Load button"))
        _download("vectors.tsv", partial(export.projector_vectors, space))
        _download("metadata.tsv", partial(export.projector_metadata, space))
    with places, shell.guard():
        st.markdown(md("**The map's coordinates**, as it is set now, for a spreadsheet"))
        [word] = words_asked(workspace, [MAP_WORD], [suggested_word(workspace, space)])
        drawn = word_map(workspace, space, word if space.has_vector(word) else None)
        _download("map.csv", partial(export.map_csv, drawn.words, drawn.points))
    first = WordVectors(space.words[:10], space.vectors[:10], space.counts[:10])
    st.markdown(md("The file's first words:"))
    st.code(export.word2vec_text(first).decode().partition("\n")[2], language=None)


def _download(name: str, write: Callable[[], bytes]) -> None:
    st.download_button(name, write, name, icon=":material/download:", on_click="ignore")
