"""A visitor's files: read in the queue, under the memory budget, and never cached."""

import json
import threading
import uuid
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, cast

from starlette.formparsers import MultiPartParser

from core.corpus import Corpus, Upload, read_files
from core.errors import Message, UserError
from core.memory.corpus import reading_bytes
from core.progress import OnProgress
from core.project import Files
from ui import host
from ui.frame.workspace import Workspace
from ui.jobs.client import Stopped

_WAITING, IN_USE = "waiting files", "files in use"

# Streamlit's web server would pass every upload over 1 MB through a temporary file. 0 means never.
MultiPartParser.spool_max_size = 0


@dataclass(eq=False)
class _Reading:
    """The job leaves the corpus here and returns nothing, so the cache holds nothing of it."""

    files: list[Upload]
    memory: int
    key: str = field(default_factory=lambda: uuid.uuid4().hex)
    corpus: Corpus | None = None
    cancelled: bool = False
    # A click starts a new run of the page while the last one may still be waiting here.
    turn: threading.Lock = field(default_factory=threading.Lock)

    def read(self, on_progress: OnProgress) -> None:
        self.corpus = self.corpus or read_files(
            self.files,
            max_bytes=host.MAX_TEXT_BYTES,
            on_progress=lambda progress: on_progress(progress) or self.cancelled,
        )


def begin(workspace: Workspace, files: list[Upload]) -> None:
    """Hold the files until `finish` has read them."""
    cancel(workspace)
    workspace.keep(_WAITING, _Reading(files, reading_bytes(files, host.MAX_TEXT_BYTES)))


def begin_again(workspace: Workspace, name: str, choice: dict[str, Any]) -> None:
    """The same files, with another encoding or column for the one called `name`."""
    in_use = cast(list[Upload] | None, workspace.kept(IN_USE))
    files = in_use or [Upload(workspace.corpus.text.encode(), name)]
    begin(workspace, [replace(file, **choice) if file.name == name else file for file in files])


def finish(workspace: Workspace) -> None:
    """Switch to the waiting files, if any. Raises Pending, or UserError with nothing changed."""
    if (reading := _waiting(workspace)) is None:
        return
    with reading.turn:
        try:
            if _waiting(workspace) is reading:
                _switch_to(workspace, reading)
        except (Stopped, UserError) as failure:
            if _waiting(workspace) is not reading:  # replaced meanwhile: nobody asks for it now
                return
            cancel(workspace)
            if isinstance(failure, Stopped):
                raise UserError("You stopped the reading.") from None
            raise


def _switch_to(workspace: Workspace, reading: _Reading) -> None:
    call = partial(_Reading.read, reading)
    label = Message("Reading the files")
    workspace.job(call, label=label, memory=reading.memory, same_as=reading.key)
    if reading.cancelled or reading.corpus is None:
        return
    workspace.use_upload(reading.corpus)
    workspace.keep(_WAITING, None)
    forget_files(workspace)
    if _could_be_read_otherwise(reading.files, reading.corpus):
        workspace.keep(IN_USE, reading.files)  # in the room that they have just left


def is_waiting(workspace: Workspace) -> bool:
    return _waiting(workspace) is not None


def cancel(workspace: Workspace) -> None:
    if reading := _waiting(workspace):
        reading.cancelled = True
        workspace.keep(_WAITING, None)


def forget_files(workspace: Workspace) -> None:
    workspace.keep(IN_USE, None)


def stored(files: list[Upload]) -> Files:
    """With their reading options, for the browser to keep."""
    about = [{it: held for it, held in vars(file).items() if it != "data"} for file in files]
    contents = {str(number): file.data for number, file in enumerate(files)}
    return {"about.json": json.dumps(about).encode(), **contents}


def restored(files: Files) -> list[Upload]:
    about = json.loads(files["about.json"])
    return [Upload(files[str(number)], **options) for number, options in enumerate(about)]


def _waiting(workspace: Workspace) -> _Reading | None:
    return cast(_Reading | None, workspace.kept(_WAITING))


def _could_be_read_otherwise(files: list[Upload], corpus: Corpus) -> bool:
    """Whether another encoding or column would need bytes that the text cannot give back."""
    is_the_text = len(files) == 1 and files[0].data == corpus.text.encode()
    return not is_the_text and any(source.encoding or source.columns for source in corpus.sources)
