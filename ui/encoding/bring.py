"""What a visitor brings to Compare: a tokenizer.json, by way of Home, and a text to test on."""

import hashlib
import json
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from core.bpe.foreign import read_tokenizer
from core.corpus import Corpus, Upload, read_files
from core.errors import Message, UserError
from core.memory.bpe import foreign_bytes
from core.progress import OnProgress
from core.project import Files
from ui import host
from ui.encoding.settings import VIEW
from ui.frame import parts, upload
from ui.frame.workspace import Workspace

KEPT, SECOND_FILE = "brought tokenizer", "second file"


@dataclass(frozen=True, eq=False)
class Brought:
    file: Upload
    digest: str
    tokenizer: Any  # a `tokenizers.Tokenizer`

    @property
    def nbytes(self) -> int:
        return foreign_bytes(len(self.file.data))


class SecondFile:
    """A job leaves the text here and returns nothing, so the shared cache holds none of it."""

    def __init__(self, file: Upload) -> None:
        self.file, self.key = file, uuid.uuid4().hex
        self.corpus: Corpus | None = None

    def read(self, on_progress: OnProgress) -> None:
        self.corpus = read_files(
            [self.file], max_bytes=host.MAX_TEXT_BYTES, on_progress=on_progress
        )

    @property
    def nbytes(self) -> int:
        return 5 * len(self.file.data)


def claims(files: Sequence[Upload]) -> bool:
    return any(map(_is_tokenizer, files))


def take(workspace: Workspace, files: Sequence[Upload]) -> None:
    if len(files) > 1:
        raise UserError("Bring one tokenizer.json, with no other file.")
    workspace.keep(KEPT, _read(files[0]))
    workspace.set(VIEW, "compare")


def brought(workspace: Workspace) -> Brought | None:
    return cast(Brought | None, workspace.kept(KEPT))


def remove(workspace: Workspace) -> None:
    workspace.keep(KEPT, None)


def use_second_file(workspace: Workspace, file: Upload) -> None:
    workspace.keep(SECOND_FILE, SecondFile(file))


def second_file(workspace: Workspace) -> SecondFile | None:
    return cast(SecondFile | None, workspace.kept(SECOND_FILE))


def _read(file: Upload) -> Brought:
    digest = hashlib.sha256(file.data).hexdigest()
    return Brought(file, digest, read_tokenizer(file.data, file.name))


def _stored(own: Brought) -> Files:
    about = json.dumps({"name": own.file.name}, ensure_ascii=False)
    return {"about.json": about.encode(), "tokenizer.json": own.file.data}


def _restored(files: Files) -> Brought:
    return _read(Upload(files["tokenizer.json"], str(json.loads(files["about.json"])["name"])))


parts.add(parts.Part(KEPT, "tokenizer", Message("your tokenizer"), _stored, _restored))
# Not in a project, which may be handed out: the file may hold more than the text that was read.
parts.add(
    parts.Part(
        SECOND_FILE,
        "test-file",
        Message("your second file"),
        lambda second: upload.stored([second.file]),
        lambda files: SecondFile(*upload.restored(files)),
        in_project=False,
    )
)


def _is_tokenizer(file: Upload) -> bool:
    """By its name, or by the key that `tokenizers` writes near the start of every file."""
    name = file.name.lower()
    return name.endswith("tokenizer.json") or (
        name.endswith(".json") and b'"added_tokens"' in file.data[:1000]
    )
