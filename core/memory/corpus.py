"""The most memory that reading, splitting and indexing a corpus will take."""

import io
import zipfile
from collections.abc import Sequence

from ..corpus import archives
from ..corpus.corpus import Corpus
from ..corpus.extract import MARKUP_TIMES
from ..corpus.reading import check_sizes
from ..corpus.spreadsheets import SPARE_CELLS
from ..corpus.stream import TokenStream
from ..corpus.upload import ALL_TEXT, ARCHIVES, Upload, format_of
from ..errors import UserError

# One emoji makes Python store every character in four bytes, and cleaning makes copies.
_PER_BYTE = 14
_BUFFERS = 2_000_000  # of the parsers, however small the file
_PER_PDF_BYTE = 200  # its pages are compressed, and each command becomes objects
_PER_CELL = 32  # in calamine, filled or not
_PER_XLS_BYTE = 40
_PER_SHEET_BYTE = 6
# Bytes of objects for each of these signs: a table's cells, JSON's values, a document's nodes.
_NODES = {b"<": 700}
_PER_SIGN = {
    "delimited": {b"\n": 90, b"\r": 80, b",": 60, b";": 60, b"\t": 60, b"|": 60},
    "json": {b'"': 75, b",": 50, b"\n": 50, b"{": 100, b"[": 100},
    "html": _NODES,
    "xml": _NODES,
    "markdown": _NODES | {b"\n": 3000, b"|": 3000, b"*": 700, b"_": 700, b"[": 1400},
}
_XML = (".xml", ".xhtml", ".html", ".htm")
_DOCUMENTS = ("word", "epub", "spreadsheet")


def splitting_bytes(corpus: Corpus) -> int:
    return len(corpus.text) * {"en": 10, "zh": 40}[corpus.language]


def concordance_bytes(stream: TokenStream) -> int:
    return 20 * len(stream.ids) + 24 * len(stream.vocabulary)


def reading_bytes(uploads: Sequence[Upload], max_bytes: int) -> int:
    """Raises UserError if the files are plainly over the limit."""
    check_sizes(uploads, max_bytes)
    return _in_turn([_sizes(upload, max_bytes) for upload in uploads], max_bytes)


def _in_turn(sizes: Sequence[tuple[int, int]], max_bytes: int) -> int:
    """The texts add up, until the limit stops the reading. Only one file is parsed at a time."""
    text = min(sum(text for text, _ in sizes), max_bytes)
    return _BUFFERS + _PER_BYTE * text + max(parsing for _, parsing in sizes)


def _sizes(upload: Upload, max_bytes: int) -> tuple[int, int]:
    """The most text that the file can hold, and the memory that parsing it takes besides."""
    data, kind = upload.data, format_of(upload)
    if kind in ARCHIVES:
        return _archive_sizes(upload, max_bytes)
    if kind == "pdf":
        return _PER_PDF_BYTE * len(data) // _PER_BYTE, 0
    if kind in _DOCUMENTS:
        return _document_sizes(data, kind, max_bytes)
    objects = sum(cost * data.count(sign) for sign, cost in _PER_SIGN.get(kind, {}).items())
    if kind in ALL_TEXT:
        return upload.least_size, objects
    if kind in _PER_SIGN and len(data) <= MARKUP_TIMES * max_bytes:
        return len(data), objects + _PER_BYTE * max(len(data) - max_bytes, 0)
    return 0, 0  # it will be refused


def _document_sizes(data: bytes, kind: str, max_bytes: int) -> tuple[int, int]:
    """These are zips of XML and photos, and the photos are never unpacked."""
    if kind == "spreadsheet" and not data.startswith(b"PK"):
        return len(data), _PER_XLS_BYTE * len(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [it.file_size for it in archive.infolist() if it.filename.endswith(_XML)]
    except zipfile.BadZipFile, NotImplementedError, ValueError:
        return 0, 0  # the reader will name the damage
    xml = min(sum(parts), MARKUP_TIMES * max_bytes)
    if kind == "spreadsheet":
        return xml, _PER_SHEET_BYTE * xml + _PER_CELL * SPARE_CELLS
    if kind == "epub":  # a chapter at a time, with a tag in every 20 bytes at most
        return xml, _NODES[b"<"] * min(max(parts, default=0), xml) // 20
    return xml, 2 * min(xml, max_bytes)


def _archive_sizes(archive: Upload, max_bytes: int) -> tuple[int, int]:
    """Plain text is judged by its size. Of the other files, the largest stands for the rest."""
    total = largest = 0
    try:
        inside = [it for it in archives.members(archive, max_bytes) if not it.is_media]
        structured = [it for it in inside if not it.name.lower().endswith(".txt")]
        total, largest = sum(it.size for it in inside), max((it.size for it in inside), default=0)
        if not structured:
            return total, largest
        member = max(structured, key=lambda it: it.size)
        if member.size > 2 * max_bytes:  # too large to unpack just for an estimate
            return total, 4 * largest
        file = archives.unpack(member, archive, max_bytes)
    except UserError:
        return total, largest  # the reader will refuse the archive, or leave that file out
    text, parsing = _sizes(file, max_bytes)
    return total * max(text, member.size, 1) // max(member.size, 1), largest + parsing
