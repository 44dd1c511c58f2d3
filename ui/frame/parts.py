"""The kept values that outlive a connection: in the visitor's browser, and in project files."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from core.errors import Message
from core.pictures.report import Report
from core.project import Files, corpus_files, read_corpus_files
from ui import host
from ui.frame import upload
from ui.frame.kinds import Setting
from ui.frame.settings import PINNED
from ui.frame.workspace import OWN_TEXT, PINNED_TEXT, Workspace

# Two corpora, and room for a report, a transformer and brought vectors.
MAX_UNPACKED_BYTES = 2 * host.MAX_TEXT_BYTES + 150 * host.MEGABYTE


@dataclass(frozen=True)
class Part:
    kept: str  # its name for `workspace.keep`
    folder: str  # stands in project files, so it never changes
    title: Message
    write: Callable[[Any], Files]  # plain text, JSON or safetensors; never a pickle
    read: Callable[[Files], object]  # raises UserError, or ValueError and the like on damage
    in_project: bool = True
    named_by: tuple[Setting[Any], ...] = ()  # those that point at it, and go when it is forgotten


PARTS: dict[str, Part] = {}  # by kept name


def add(part: Part) -> None:
    PARTS[part.kept] = part


def forget(workspace: Workspace) -> None:
    """All that the visitor brought. No page then asks for it again."""
    naming = [it for name in PARTS.keys() & workspace.editions for it in PARTS[name].named_by]
    workspace.forget()
    workspace.reset(*naming)
    if workspace.get(PINNED).keys() & naming:
        workspace.unpin()


_read_corpus = partial(read_corpus_files, max_bytes=host.MAX_TEXT_BYTES)

add(Part(OWN_TEXT, "corpus", Message("your text"), corpus_files, _read_corpus))
add(Part(PINNED_TEXT, "pinned-corpus", Message("run A's text"), corpus_files, _read_corpus))
add(
    Part(
        "report",
        "report",
        Message("your report"),
        lambda report: {"report.json": report.to_bytes()},
        lambda files: Report.from_bytes(files["report.json"]),
    )
)
# Not in a project, which may be handed out: they also hold the columns that were not read.
add(
    Part(
        upload.IN_USE,
        "files",
        Message("your files"),
        upload.stored,
        upload.restored,
        in_project=False,
    )
)
