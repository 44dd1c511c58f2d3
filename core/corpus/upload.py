"""A file as it arrives, and which format it is in."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from ..errors import UserError

_EXTENSIONS = {
    "delimited": ".csv .tsv .tab",
    "json": ".json .jsonl .ndjson",
    "html": ".html .htm .xhtml",
    "xml": ".xml",
    "markdown": ".md .markdown",
    "pdf": ".pdf",
    "word": ".docx",
    "epub": ".epub",
    "spreadsheet": ".xlsx .xlsm .xls .ods",
    "zip": ".zip",
    "tar": ".tar .tgz",
    "gzip": ".gz",
    "image": ".svg .png .jpg .jpeg .gif .webp .bmp .tif .tiff .ico .heic .avif .eps .psd",
    "recording": ".mp3 .m4a .wav .flac .ogg .mp4 .mov .avi .mkv .webm",
    "other document": ".doc .rtf .odt .pages .mobi .azw3 .ppt .pptx .odp .wps",
    "other table": ".numbers .xlsb .parquet",
    "other archive": ".rar .7z .bz2 .xz .zst",
}
_FORMATS = {suffix: kind for kind, suffixes in _EXTENSIONS.items() for suffix in suffixes.split()}
_ZIP, _GZIP, _OLD_OFFICE = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"
_PROLOGUE = rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*"
_SVG = re.compile(_PROLOGUE + rb"<(?:!DOCTYPE )?svg\b")
_HTML = re.compile(_PROLOGUE + rb"<(?:!DOCTYPE )?html\b", re.IGNORECASE)

ARCHIVES = ("zip", "tar", "gzip")
MEDIA = ("image", "recording")
ALL_TEXT = ("text", "delimited", "json")  # formats with no room for photos or much markup


@dataclass(frozen=True)
class Upload:
    """A file, and whatever the visitor has said about how to read it. None means "find out"."""

    data: bytes = field(repr=False)
    name: str
    encoding: str | None = None
    column: str | Sequence[str] | None = None  # one, several, or "*" for all
    separator: str | None = None  # "" for a table of one column
    header: bool | None = None
    sheet: str | None = None

    @property
    def least_size(self) -> int:
        """The least that it counts against the limit, which is for UTF-8 with \\n line ends."""
        data = self.data
        if format_of(self) not in ALL_TEXT:
            return 0
        if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
            return max(len(data) // 4 - 1 - data.count(b"\r"), len(data) // 8)
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data[:100]:
            return max(len(data) // 2 - 1 - data.count(b"\r"), len(data) // 4)
        mark = len(codecs.BOM_UTF8) * data.startswith(codecs.BOM_UTF8)
        return len(data) - mark - (data.count(b"\r\n") if b"\r" in data else 0)


def format_named(name: str) -> str:
    """
    >>> format_named("Reviews.CSV"), format_named("books.tar.gz"), format_named("README")
    ('delimited', 'tar', 'text')
    """
    name = name.lower()
    return "tar" if name.endswith(".tar.gz") else _FORMATS.get(PurePosixPath(name).suffix, "text")


def format_of(upload: Upload) -> str:
    """The name's extension decides, unless the first bytes plainly say otherwise."""
    start, named = upload.data[:1000], format_named(upload.name)
    if start.startswith(b"%PDF-"):
        return "pdf"
    if start.startswith(b"{\\rtf"):
        return "other document"
    if start.startswith(_GZIP) and named != "tar":
        return "gzip"
    if _SVG.match(start) and named != "markdown":
        return "image"
    if _HTML.match(start) and named in ("text", "xml"):
        return "html"
    if named == "gzip":  # a browser may unpack a download and keep its name
        return format_of(Upload(start, upload.name[: -len(".gz")]))
    return "zip" if named == "text" and start.startswith(_ZIP) else named


def check_format(upload: Upload) -> None:
    """Refuse a format that is known but is not read, and say what to do instead."""
    kind, name = format_of(upload), upload.name
    if kind == "image":
        raise image_refusal(name)
    if kind == "recording":
        raise UserError("{name} is sound or video, not text. Use a transcript.", name=name)
    if kind == "other table":
        raise UserError(
            "{name} is a kind of table that cannot be read here. Save it as .xlsx or CSV.",
            name=name,
        )
    if kind == "other archive":
        raise UserError(
            "{name} is a kind of archive that cannot be opened here. Unpack it, or use zip.",
            name=name,
        )
    if kind == "other document":
        raise UserError(
            "{name} is in a format that cannot be read here. Save it as .docx, PDF or plain text.",
            name=name,
        )
    if kind == "word" and upload.data.startswith(_OLD_OFFICE):
        raise UserError(
            "{name} is locked with a password, or is in Word's old format. "
            "Save it as .docx without a password.",
            name=name,
        )


def image_refusal(name: str) -> UserError:
    return UserError(
        "{name} is an image, not text. If it shows text, run it through text recognition (OCR) "
        "first.",
        name=name,
    )
