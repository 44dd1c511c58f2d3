"""The trained transformer of each run, kept for the visitor's browser tab and project files."""

import hashlib
from dataclasses import dataclass

from core.errors import Message
from core.lm.transformer import storage
from core.project import Files
from ui.frame import parts

# The names under which they are kept: the current run's, and that of the pinned run A.
CURRENT, PINNED = "transformer", "pinned transformer"


@dataclass(frozen=True, eq=False)
class Saved:
    stored: storage.Stored
    made_from: str  # the corpus's digest
    file_hash: str = ""  # empty unless it was read from a file


def _write(saved: Saved) -> Files:
    return {
        "model.safetensors": storage.write(saved.stored),
        "corpus-digest.txt": saved.made_from.encode(),
    }


def _read(files: Files) -> Saved:
    data, digest = files["model.safetensors"], files["corpus-digest.txt"].decode()
    return Saved(storage.read(data), digest, hashlib.sha256(data).hexdigest())


parts.add(parts.Part(CURRENT, "transformer", Message("your transformer"), _write, _read))
parts.add(parts.Part(PINNED, "pinned-transformer", Message("run A's transformer"), _write, _read))
