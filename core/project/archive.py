"""The zip and its manifest. What each part's files mean is left to that part."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from ..errors import UserError

SUFFIX = ".tokentrail"
FORMAT, VERSION = "token-trail-project", 1

Files = Mapping[str, bytes]

_MANIFEST, _LONGEST_MANIFEST = "manifest.json", 1_000_000
# What zipfile, json and the parts' readers raise on bytes that are not what they expect.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    AttributeError,
    EOFError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


@dataclass(frozen=True)
class Project:
    settings: Mapping[str, str] = field(default_factory=dict)  # by their keys in a link
    parts: Mapping[str, Files] = field(default_factory=dict, repr=False)  # by folder


def write_project(project: Project) -> bytes:
    """
    >>> data = write_project(Project({"seed": "7"}, {"notes": {"a.txt": b"hello"}}))
    >>> read_project(data, "mine.tokentrail", max_bytes=1000).parts
    {'notes': {'a.txt': b'hello'}}
    """
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "settings": dict(project.settings),
        "parts": {folder: list(files) for folder, files in project.parts.items()},
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        # First and uncompressed, so that a file that was cut short is still known for a project.
        text = json.dumps(manifest, ensure_ascii=False, indent=1)
        archive.writestr(_MANIFEST, text, zipfile.ZIP_STORED)
        for folder, files in project.parts.items():
            for name, data in files.items():
                archive.writestr(f"{folder}/{name}", data)
    return packed.getvalue()


def is_project(data: bytes, name: str) -> bool:
    """True also of one that is damaged, renamed or zipped anew."""
    if name.lower().endswith(SUFFIX):
        return True
    if not data.startswith(b"PK\x03\x04"):
        return False
    with suppress(*_DAMAGE), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return bool(_manifest(archive)["format"] == FORMAT)
    return FORMAT.encode() in data[:200]


def unpacked_bytes(data: bytes, name: str, *, max_bytes: int) -> int:
    """Raises UserError, with nothing unpacked, if that is over `max_bytes`."""
    with named_if_damaged(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
    if size > max_bytes:
        raise UserError(
            "{name} unpacks to {size:,.0f} MB, and this server opens projects of up to "
            "{limit:,.0f} MB. Open it in Token Trail on your own computer.",
            name=name,
            size=-(-size // 10**6),
            limit=max_bytes / 1e6,
        )
    return size


def read_project(data: bytes, name: str, *, max_bytes: int) -> Project:
    """Raises UserError if it is damaged, too large, or from a later version."""
    unpacked_bytes(data, name, max_bytes=max_bytes)
    with named_if_damaged(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        manifest = _manifest(archive)
        if manifest["format"] != FORMAT or manifest["version"] < 1:
            raise ValueError("not a project's manifest")
        if manifest["version"] > VERSION:
            raise UserError(
                "{name} was saved by a newer Token Trail. Upgrade to open it.", name=name
            )
        settings = manifest["settings"]
        if not all(isinstance(value, str) for value in settings.values()):
            raise TypeError("a setting is not text")
        parts = {
            folder: {file: _read(archive, f"{folder}/{file}") for file in dict.fromkeys(files)}
            for folder, files in manifest["parts"].items()
        }
    return Project(settings, parts)


@contextmanager
def named_if_damaged(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise UserError(
            "{name} is damaged, or is not a Token Trail project. Save or copy it again.", name=name
        ) from error


def _manifest(archive: zipfile.ZipFile) -> Any:
    if archive.getinfo(_MANIFEST).file_size > _LONGEST_MANIFEST:
        raise ValueError("the manifest is too long")
    return json.loads(_read(archive, _MANIFEST))


def _read(archive: zipfile.ZipFile, path: str) -> bytes:
    """Never unpacks more than the entry declares. Reading to its end checks its CRC."""
    entry = archive.getinfo(path)
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("zipfile cannot bound what this method unpacks")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)
