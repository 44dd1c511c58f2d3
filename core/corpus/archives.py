"""The files inside a zip, tar or gzip file. Nothing is unpacked before its size is known."""

import gzip
import io
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from ..errors import UserError
from .extract import check_expansion, check_markup, locked, refusing
from .upload import ALL_TEXT, ARCHIVES, MEDIA, Upload, format_named, format_of

_WIDEST_ENCODING = 4  # UTF-32 takes this many times the bytes of UTF-8
_SYSTEM_FILE = re.compile(r"(?:^|/)(?:\.[^./]|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$)")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # flags of a file in a zip


@dataclass(frozen=True)
class Member:
    name: str
    size: int  # unpacked
    read: Callable[[], bytes]

    @property
    def is_media(self) -> bool:
        return format_named(self.name) in MEDIA


def members(archive: Upload, max_bytes: int) -> list[Member]:
    """In the order in which they are stored, without the operating system's own files."""
    listing = {"zip": _in_zip, "tar": _in_tar, "gzip": _in_gzip}[format_of(archive)]
    with refusing(_damaged(archive.name)):
        found = [it for it in listing(archive, max_bytes) if not _SYSTEM_FILE.search(it.name)]
    text = sum(it.size for it in found if format_named(it.name) in ALL_TEXT)
    check_expansion(text // _WIDEST_ENCODING, archive.name, max_bytes)
    check_markup(sum(it.size for it in found if not it.is_media), archive.name, max_bytes)
    return found


def unpack(member: Member, archive: Upload, max_bytes: int) -> Upload:
    """The member as a file, with the visitor's choices for the archive."""
    name = member.name if format_of(archive) == "gzip" else f"{archive.name}/{member.name}"
    with refusing(_damaged(name)):
        file = replace(archive, data=member.read(), name=name)
    if format_of(file) in ARCHIVES:
        raise UserError("{name} is an archive inside an archive. Unpack it first.", name=name)
    check_expansion(file.least_size, archive.name, max_bytes)
    return file


def natural_order(name: str) -> list[str]:
    """
    >>> sorted(["ch10.txt", "Ch2.txt", "ch1.txt"], key=natural_order)
    ['ch1.txt', 'Ch2.txt', 'ch10.txt']
    """
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold()).split("/")


def _damaged(name: str) -> UserError:
    return UserError(
        "{name} is damaged, or is not an archive. Download or pack it again.", name=name
    )


def _in_zip(archive: Upload, max_bytes: int) -> Iterator[Member]:
    packed = zipfile.ZipFile(io.BytesIO(archive.data))
    for entry in packed.infolist():
        if entry.flag_bits & _ENCRYPTED:
            raise locked(archive.name)
        if not entry.is_dir():
            yield Member(_name_in_zip(entry), entry.file_size, partial(unzip, packed, entry))


def unzip(packed: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Unlike `ZipFile.read`, this unpacks no more than the entry declares."""
    with packed.open(entry) as file:
        return file.read(entry.file_size + 1)


def _name_in_zip(entry: zipfile.ZipInfo) -> str:
    """A zip may not say how its names are encoded: macOS uses UTF-8, Chinese Windows GBK."""
    stored = entry.filename.encode("cp437", "replace")
    if entry.flag_bits & _UTF8_NAME or b"?" in stored:
        return entry.filename
    name = stored.decode(errors="replace")
    return stored.decode("gb18030", "replace") if "\ufffd" in name else name


def _in_tar(archive: Upload, max_bytes: int) -> Iterator[Member]:
    packed = tarfile.open(fileobj=io.BytesIO(archive.data), errors="replace")  # noqa: SIM115
    for entry in packed:
        # A tar has no index: listing it unpacks everything, photos too.
        check_markup(entry.offset_data + entry.size - len(archive.data), archive.name, max_bytes)
        if entry.isfile():
            yield Member(entry.name.removeprefix("./"), entry.size, partial(_untar, packed, entry))


def _untar(packed: tarfile.TarFile, entry: tarfile.TarInfo) -> bytes:
    file = packed.extractfile(entry)
    return file.read() if file else b""


def _in_gzip(archive: Upload, max_bytes: int) -> Iterator[Member]:
    size = 0
    with gzip.open(io.BytesIO(archive.data)) as file:  # the size that it declares may be wrong
        while chunk := file.read(1 << 20):
            size += len(chunk)
            check_markup(size, archive.name, max_bytes)
    name = re.sub(r"(?i)\.gz$", "", archive.name)
    yield Member(name, size, partial(gzip.decompress, archive.data))
