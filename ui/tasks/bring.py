"""A visitor's labelled table. Its file stays in their browser tab, and goes when they do."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property, partial
from typing import cast

from core.corpus import Table, Upload, read_table
from core.errors import Message, UserError
from core.memory.corpus import reading_bytes
from core.project import Files
from ui import host
from ui.frame import parts
from ui.frame.settings import PINNED
from ui.frame.workspace import Workspace
from ui.jobs.client import Stopped
from ui.tasks.settings import APPROACH, OF_A_TABLE, OWN, TABLE, TABLE_FILE, TASK

_IN_USE, _PINNED, _WAITING = "labelled table", "pinned table", "waiting table"
SENTENCE = "table sentence"  # it may quote the table, so it is no setting and stays out of links
_DIGITS_OF_DIGEST = 4  # enough to notice another file, and too few to tell which file it is


@dataclass(frozen=True)
class TableFile:
    upload: Upload

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.upload.data).hexdigest()

    @property
    def mark(self) -> str:
        return self.digest[:_DIGITS_OF_DIGEST]


def begin(workspace: Workspace, upload: Upload) -> None:
    """Hold the file until `finish` has read it."""
    workspace.keep(_WAITING, TableFile(upload))


def finish(workspace: Workspace) -> bool:
    """Switch to the waiting file, if any. Raises Pending, or UserError with nothing changed."""
    if (file := _kept(workspace, _WAITING)) is None:
        return False
    try:
        read(workspace, file)
    except Stopped:
        workspace.keep(_WAITING, None)
        raise UserError("You stopped the reading.") from None
    except UserError:
        workspace.keep(_WAITING, None)
        raise
    _switch_to(workspace, file)
    return True


def _switch_to(workspace: Workspace, file: TableFile) -> None:
    task, old = workspace.get(TASK), uploaded(workspace)
    workspace.leave_lesson()
    workspace.keep(_WAITING, None)
    workspace.keep(_IN_USE, file)
    if old not in (None, file):
        if _is_pinned(workspace, old):
            workspace.keep(_PINNED, old)
        workspace.keep(SENTENCE, None)
    workspace.set(TASK, task)
    workspace.set(APPROACH, "train")
    use(workspace, OWN)


def use(workspace: Workspace, code: str) -> None:
    """Switch tables. A link's choice of columns stays if this is the file that it waited for."""
    file = uploaded(workspace) if code == OWN else None
    if file is None or workspace.get(TABLE_FILE) != file.mark:
        workspace.reset(*OF_A_TABLE)
    workspace.set(TABLE, code)
    if file is not None:
        workspace.set(TABLE_FILE, file.mark)


def uploaded(workspace: Workspace) -> TableFile | None:
    """It stays at hand while the visitor looks at a sample."""
    return _kept(workspace, _IN_USE)


def file_of(run: Workspace) -> TableFile:
    """The file that these settings were made on. Nothing is computed on another in its place."""
    for file in uploaded(run), _kept(run, _PINNED):
        if file is not None and file.mark == run.get(TABLE_FILE):
            return file
    raise UserError(
        "These settings were made on an uploaded table, which is not here. Upload it again, or "
        "choose another table."
    )


def release_unpinned(workspace: Workspace) -> None:
    if not _is_pinned(workspace, _kept(workspace, _PINNED)):
        workspace.keep(_PINNED, None)


def read(workspace: Workspace, file: TableFile) -> Table:
    return workspace.job(
        partial(_read, file.upload),
        label=Message("Reading the files"),
        memory=reading_bytes([file.upload], host.MAX_TEXT_BYTES),
        same_as=(_read, file.digest, file.upload.name),
    )


def _read(upload: Upload) -> Table:
    table = read_table(upload, max_bytes=host.MAX_TEXT_BYTES)
    if len(table.columns) < 2 or not table.text_columns:
        raise UserError(
            "{name} needs a column of texts and a column of labels. Choose another file.",
            name=upload.name,
        )
    return table


def _kept(workspace: Workspace, name: str) -> TableFile | None:
    return cast(TableFile | None, workspace.kept(name))


def _is_pinned(workspace: Workspace, file: TableFile | None) -> bool:
    runs = (it.get(PINNED, {}) for it in (workspace.state.values, workspace.state.own_values))
    return file is not None and any(run.get(TABLE_FILE) == file.mark for run in runs)


def _files_of(file: TableFile) -> Files:
    return {"about.json": json.dumps({"name": file.upload.name}).encode(), "file": file.upload.data}


def _file_from(files: Files) -> TableFile:
    return TableFile(Upload(files["file"], str(json.loads(files["about.json"])["name"])))


parts.add(
    parts.Part(
        _IN_USE,
        "table",
        Message("your labelled table"),
        _files_of,
        _file_from,
        named_by=(TABLE, *OF_A_TABLE),
    )
)
parts.add(parts.Part(_PINNED, "pinned-table", Message("run A's table"), _files_of, _file_from))
parts.add(
    parts.Part(
        SENTENCE,
        "table-sentence",
        Message("the sentence for your table"),
        lambda sentence: {"sentence.txt": sentence.encode()},
        lambda files: files["sentence.txt"].decode(),
    )
)
