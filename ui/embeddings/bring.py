"""Word vectors from a visitor's file. They take the trained ones' place on this page."""

import hashlib
from collections.abc import Sequence
from typing import cast

import streamlit as st

from core.corpus import Upload
from core.embeddings.vector_files import FileVectors, format_of, read_vectors
from core.errors import Message, UserError
from core.project.vectors import read_vector_files, vector_files
from ui.embeddings.settings import ANALOGY, EMBEDDINGS_VIEW, VECTOR_FILE
from ui.frame import parts
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.jobs.keys import remember_origin
from ui.shared.word_map.settings import ISOLATED, MAP_WORD

_KEPT = "brought vectors"
_METADATA_HEADER = b"word\tcount\n"  # of our own export
_MAP_HEADERS = tuple(b"\xef\xbb\xbfword,x,y" + end for end in (b"\r", b"\n", b",z"))


def claims(files: Sequence[Upload]) -> bool:
    own = (_METADATA_HEADER, *_MAP_HEADERS)
    return any(format_of(file.data) or file.data.startswith(own) for file in files)


def take(workspace: Workspace, files: Sequence[Upload]) -> None:
    """Raises UserError, and changes nothing, if they cannot be read."""
    found = [file for file in files if format_of(file.data)]
    others = [file for file in files if file not in found]
    if not found:
        raise UserError(
            "“{name}” is one of our exports, but holds no vectors. Bring vectors.txt, or "
            "vectors.tsv together with metadata.tsv.",
            name=files[0].name,
        )
    if len(found) > 1 or len(others) > (format_of(found[0].data) == "projector"):
        raise UserError(
            "“{name}” holds word vectors. Bring it alone, or the Projector's two files together.",
            name=found[0].name,
        )
    space = read_vectors(found[0].data, metadata=others[0].data if others else None)
    name = found[0].name[: VECTOR_FILE.longest]
    workspace.keep(_KEPT, _keyed(name, space))
    workspace.leave_lesson()
    if workspace.get(VECTOR_FILE) != name:  # else these are the settings that waited for it
        workspace.reset(EMBEDDINGS_VIEW, MAP_WORD, ISOLATED, *ANALOGY)
    workspace.set(VECTOR_FILE, name)


def _keyed(name: str, space: FileVectors) -> tuple[str, FileVectors]:
    """Hashed once, so that the calls that take these vectors are quick to key."""
    digest = hashlib.sha256(space.vectors.data)
    digest.update(repr((space.words, space.counts.tolist())).encode())
    remember_origin(space, digest.hexdigest())
    return name, space


parts.add(
    parts.Part(
        _KEPT,
        "vectors",
        Message("your word vectors"),
        lambda kept: vector_files(*kept),
        lambda files: _keyed(*read_vector_files(files)),
    )
)


def vectors(workspace: Workspace) -> FileVectors | None:
    """The file's vectors, if the page is set to show them."""
    if not (name := workspace.get(VECTOR_FILE)):
        return None
    held, space = cast(tuple[str, FileVectors | None], workspace.kept(_KEPT) or ("", None))
    if held != name:
        raise UserError(
            "These vectors came from the file “{name}”, which is not here. "
            "Upload it on Home to see them again.",
            name=name,
        )
    return space


def switch(workspace: Workspace) -> None:
    """A button from the file's vectors to the trained ones, or back."""
    held, _ = cast(tuple[str, object], workspace.kept(_KEPT) or ("", None))
    if workspace.get(VECTOR_FILE):
        st.button(md("Train on the corpus instead"), on_click=workspace.reset, args=[VECTOR_FILE])
    elif held:
        label = md("Show {name}", name=held)
        st.button(label, on_click=workspace.set, args=(VECTOR_FILE, held))


def describe(workspace: Workspace, space: FileVectors) -> None:
    size, dim = space.vectors.shape
    source = md(
        "From {name}: {size:,} words, {dim} numbers each.",
        name=workspace.get(VECTOR_FILE),
        size=size,
        dim=dim,
    )
    st.caption(" ".join([source, *map(md, space.notices)]))
