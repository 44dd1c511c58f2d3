"""A workspace as a project file, and back."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from core.corpus import Corpus, Upload
from core.corpus.samples import SAMPLES
from core.errors import Message
from core.pictures.report import Report
from core.project import SUFFIX, Project, read_project, unpacked_bytes, write_project
from core.project.archive import named_if_damaged
from ui.frame import links, upload
from ui.frame.kinds import Setting
from ui.frame.parts import MAX_UNPACKED_BYTES, PARTS
from ui.frame.settings import CARD, DIGEST, NOT_PINNED, PINNED, SAMPLE, TOUR, UPLOAD, Values
from ui.frame.state import State, made_on
from ui.frame.workspace import OWN_TEXT, PINNED_TEXT, Workspace

_COPIES_WHILE_OPENING = 3


@dataclass(frozen=True)
class _Reservation:
    nbytes: int


def file_name(workspace: Workspace) -> str:
    corpus = _own(workspace).corpus
    return f"{PurePath(corpus.name).stem[:60]}{SUFFIX}"


def contents(workspace: Workspace) -> list[Message]:
    """What `save` would put in the file, beside the settings."""
    return [PARTS[name].title for name in _gather(workspace)[1]]


def save(workspace: Workspace) -> bytes:
    values, kept = _gather(workspace)
    parts = {PARTS[name].folder: PARTS[name].write(value) for name, value in kept.items()}
    return write_project(Project(links.write(values), parts))


def open_file(workspace: Workspace, file: Upload) -> None:
    """Raises UserError, and changes nothing, unless all of it can be opened."""
    size = unpacked_bytes(file.data, file.name, max_bytes=MAX_UNPACKED_BYTES)
    workspace.keep("opening", _Reservation(_COPIES_WHILE_OPENING * size))
    try:
        values, notices, kept = _read(file)
    finally:
        workspace.keep("opening", None)
    if isinstance(saved := kept.get("report"), Report):
        kept["report"] = _with_unsaved_entries(saved, workspace.kept("report"))
    workspace.keep_all({PINNED_TEXT: None} | kept)
    if OWN_TEXT in kept:
        upload.forget_files(workspace)
    workspace.update(lambda state: State(values, on_upload=_left_behind(state, kept)))
    workspace.notices[:] = notices


def _own(workspace: Workspace) -> Workspace:
    """The visitor's own work, which a card may have set aside."""
    return workspace.with_state(workspace.state.out_of_lesson())


def _gather(workspace: Workspace) -> tuple[Values, dict[str, object]]:
    b = _own(workspace)
    values, text = _portable(b)
    kept: dict[str, object] = {OWN_TEXT: text}
    values.pop(PINNED, None)
    if (a := b.pinned) is not None:
        pinned, pinned_text = _portable(a)
        values[PINNED] = {it: held for it, held in pinned.items() if it not in NOT_PINNED}
        if text is None or a.corpus.digest != b.corpus.digest:
            kept[PINNED_TEXT] = pinned_text
    digests = [None, *(run.corpus.digest for run in (a, b) if run is not None)]
    for name, part in PARTS.items():
        belongs = getattr(b.kept(name), "made_from", None) in digests  # not of another text
        if part.in_project and belongs and name not in (OWN_TEXT, PINNED_TEXT):
            kept[name] = b.kept(name)
    return values, {name: value for name, value in kept.items() if value is not None}


def _portable(run: Workspace) -> tuple[dict[Setting[Any], Any], Corpus | None]:
    """A run's settings, and its text unless every copy of the app has that."""
    values, corpus = dict(run.values), run.corpus
    if corpus.sample is not None and SAMPLES[corpus.sample].files:
        return values, None
    values |= {UPLOAD: True, DIGEST: corpus.digest}
    if SAMPLES[values[SAMPLE]].path:
        del values[SAMPLE]
    return values, Corpus(corpus.text, corpus.name)


def _read(file: Upload) -> tuple[Values, list[Message], dict[str, object]]:
    project = read_project(file.data, file.name, max_bytes=MAX_UNPACKED_BYTES)
    values, unsuited = links.read(project.settings)
    notices = [
        Message(
            "The project's “{setting}” cannot be used here, so the default is.", setting=it.label
        )
        for it in unsuited
    ]
    with named_if_damaged(file.name):
        kept = {
            name: part.read(project.parts[part.folder])
            for name, part in PARTS.items()
            if part.in_project and part.folder in project.parts
        }
        texts = [text for text in kept.values() if isinstance(text, Corpus)]
        for run in values, values.get(PINNED, {}):
            if run.get(UPLOAD) and not any(made_on(run, text) for text in texts):
                raise ValueError("a run's text is missing")
    return State(values).without(CARD, TOUR).values, notices, kept


def _with_unsaved_entries(saved: Report, current: object) -> Report:
    for entry in current.entries if isinstance(current, Report) else ():
        if entry not in saved.entries:
            saved = saved.adding(entry)
    return saved


def _left_behind(state: State, kept: dict[str, object]) -> Values:
    """The visitor's text stays at hand, with its sentence, if the project brings none."""
    return {} if OWN_TEXT in kept else state.out_of_lesson().with_sample("en").on_upload
