"""A tokenizer.json that the visitor brings to Home. It joins Compare."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from core.bpe.foreign import read_tokenizer
from core.corpus import Upload
from core.errors import Message, UserError
from core.memory.bpe import foreign_bytes
from core.project import Files
from ui.encoding.settings import VIEW
from ui.frame import parts
from ui.frame.workspace import Workspace

KEPT = "brought tokenizer"


@dataclass(frozen=True, eq=False)
class Brought:
    file: Upload
    digest: str
    tokenizer: Any  # a `tokenizers.Tokenizer`

    @property
    def nbytes(self) -> int:
        return foreign_bytes(len(self.file.data))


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


def _read(file: Upload) -> Brought:
    digest = hashlib.sha256(file.data).hexdigest()
    return Brought(file, digest, read_tokenizer(file.data, file.name))


def _stored(own: Brought) -> Files:
    about = json.dumps({"name": own.file.name}, ensure_ascii=False)
    return {"about.json": about.encode(), "tokenizer.json": own.file.data}


def _restored(files: Files) -> Brought:
    return _read(Upload(files["tokenizer.json"], str(json.loads(files["about.json"])["name"])))


parts.add(parts.Part(KEPT, "tokenizer", Message("your tokenizer"), _stored, _restored))


def _is_tokenizer(file: Upload) -> bool:
    """By its name, or by the key that `tokenizers` writes near the start of every file."""
    name = file.name.lower()
    return name.endswith("tokenizer.json") or (
        name.endswith(".json") and b'"added_tokens"' in file.data[:1000]
    )
