"""Files in, one corpus out."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import PurePath

from ..errors import Message, UserError
from ..progress import OnProgress, Progress, keep_going
from .corpus import HAN, Corpus, Source
from .documents import read_docx
from .extract import Advance, Extract, Interrupted, check_expansion, check_size
from .pdf import read_pdf
from .plain import decode, tidy
from .records import read_records
from .tables import read_table

MAX_BYTES = 100_000_000

_FORMATS = {
    "table": (".csv", ".tsv", ".tab"),
    "records": (".json", ".jsonl", ".ndjson"),
    "markup": (".html", ".htm", ".xml"),
    "pdf": (".pdf",),
    "word": (".docx",),
}
_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")
_OTHER_DOCUMENTS = (".doc", ".rtf", ".odt", ".pages", ".epub", ".mobi", ".ppt", ".pptx", ".wps")
_RICH_TEXT, _OFFICE_CONTAINER = b"{\\rtf", b"\xd0\xcf\x11\xe0"
_WORD = re.compile(r"\w+(?:['’-]\w+)*")


@dataclass(frozen=True)
class Upload:
    """A file, and whatever the visitor has said about how to read it."""

    data: bytes = field(repr=False)
    name: str
    encoding: str | None = None
    column: str | None = None

    @property
    def least_size(self) -> int:
        """Its size were it saved as tightly as UTF-8 can be, with one byte to end a line."""
        data = self.data
        if format_of(self) in ("pdf", "word"):
            return len(data)
        if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
            return max(len(data) // 4 - 1 - data.count(b"\r"), len(data) // 8)
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data[:100]:
            return max(len(data) // 2 - 1 - data.count(b"\r"), len(data) // 4)
        return len(data.removeprefix(codecs.BOM_UTF8)) - data.count(b"\r\n")


def read_corpus(
    data: bytes,
    name: str,
    *,
    encoding: str | None = None,
    column: str | None = None,
    max_bytes: int = MAX_BYTES,
) -> Corpus:
    """One file as a corpus. The name's extension says which format it is in.

    >>> read_corpus(b"id;text\\r\\n1;It rains.\\r\\n2;It pours.\\r\\n", "weather.csv").text
    'It rains.\\n\\nIt pours.'
    """
    return read_files([Upload(data, name, encoding, column)], max_bytes=max_bytes)


def read_files(
    uploads: Sequence[Upload], *, max_bytes: int = MAX_BYTES, on_progress: OnProgress = keep_going
) -> Corpus:
    """Several files as one corpus. A bad file among good ones is named in a notice.

    Half a corpus is of no use, so stopping through `on_progress` raises UserError.
    """

    def advance(done: int, part: float) -> None:
        if on_progress(Progress((done + part) / len(uploads))):
            raise Interrupted

    check_sizes(uploads, max_bytes)
    files: list[Corpus] = []
    failures: list[UserError] = []
    size = 0
    for done, upload in enumerate(uploads):
        try:
            files.append(_read_file(upload, max_bytes, partial(advance, done)))
        except Interrupted:
            raise UserError("You stopped the reading.") from None
        except UserError as failure:
            failures.append(failure)
            continue
        size += len(files[-1].text.encode())
        check = check_size if files[-1].sources[0].encoding else check_expansion
        check(size, _joint_name(uploads), max_bytes)
    if not files:
        raise _refusal(failures)
    return _join(files, failures)


def check_sizes(uploads: Sequence[Upload], max_bytes: int) -> None:
    """Refuse what is plainly too large, before any of it is read."""
    if not uploads:
        raise UserError("There is no file to read. Choose at least one.")
    check_size(sum(upload.least_size for upload in uploads), _joint_name(uploads), max_bytes)


def format_of(upload: Upload) -> str:
    if upload.data.startswith(b"%PDF-"):
        return "pdf"
    extension = PurePath(upload.name).suffix.lower()
    return next((kind for kind, known in _FORMATS.items() if extension in known), "text")


def read_pasted(text: str, name: str, *, max_bytes: int = MAX_BYTES) -> Corpus:
    check_size(len(text.encode(errors="replace")), name, max_bytes)
    clean = tidy(text, name)
    _check_words(clean.text, name)
    return Corpus(clean.text, name, notices=clean.notices)


def _read_file(upload: Upload, max_bytes: int, advance: Advance) -> Corpus:
    name = upload.name
    if not upload.data:
        raise _empty(name)
    extract, encoding = _extract(upload, max_bytes, advance)
    clean = tidy(extract.text, name)
    advance(1)
    if not clean.text or clean.text.isspace():
        raise _empty(name)
    source = Source(name, len(clean.text), encoding, extract.columns, extract.column)
    return Corpus(clean.text, name, (source,), extract.notices + clean.notices)


def _extract(upload: Upload, max_bytes: int, advance: Advance) -> tuple[Extract, str | None]:
    """The file's text, and its encoding if it is a text file."""
    data, name, kind = upload.data, upload.name, format_of(upload)
    _check_format(data, name, PurePath(name).suffix.lower())
    if kind == "pdf":
        return read_pdf(data, name, max_bytes, advance), None
    if kind == "word":
        return read_docx(data, name, max_bytes), None
    decoded, encoding = decode(data, name, upload.encoding)
    advance(0.4)
    if kind == "table":
        extract = read_table(decoded.text, name, upload.column)
    elif kind == "records":
        extract = read_records(decoded.text, name, upload.column)
    elif kind == "markup":
        notice = Message("{name} was read as plain text, with its tags.", name=name)
        extract = Extract(decoded.text, (notice,))
    else:
        extract = Extract(decoded.text)
    return replace(extract, notices=decoded.notices + extract.notices), encoding


def _check_format(data: bytes, name: str, extension: str) -> None:
    if extension in _SPREADSHEETS:
        raise UserError("{name} is a spreadsheet. Save the sheet as CSV first.", name=name)
    if extension in _OTHER_DOCUMENTS or data.startswith(_RICH_TEXT):
        raise UserError(
            "{name} is in a format that cannot be read here. Save it as .docx, PDF or plain text.",
            name=name,
        )
    if extension == ".docx" and data.startswith(_OFFICE_CONTAINER):
        raise UserError(
            "{name} is locked with a password, or is in Word's old format. "
            "Save it as .docx without a password.",
            name=name,
        )


def _join(files: Sequence[Corpus], failures: Sequence[UserError]) -> Corpus:
    text, name = "\n\n".join(file.text for file in files), _joint_name(files)
    _check_words(text, name)
    left_out = [Message("Left out: {reason}", reason=failure.message) for failure in failures]
    notices = [notice for file in files for notice in file.notices]
    return Corpus(text, name, tuple(file.sources[0] for file in files), (*left_out, *notices))


def _joint_name(files: Sequence[Upload] | Sequence[Corpus]) -> str:
    """'a.txt', 'a.txt + b.txt', 'a.txt + b.txt + …'"""
    return " + ".join([file.name for file in files[:2]] + ["…"] * (len(files) > 2))


def _refusal(failures: Sequence[UserError]) -> UserError:
    if len(failures) == 1:
        return failures[0]
    return UserError("None of the files can be read. {reasons}", reasons=_in_a_row(failures))


def _in_a_row(failures: Sequence[UserError]) -> Message:
    """The messages as one, which can still be translated. Halving keeps it shallow."""
    if len(failures) == 1:
        return failures[0].message
    half = len(failures) // 2
    first, second = _in_a_row(failures[:half]), _in_a_row(failures[half:])
    return Message("{first} {second}", first=first, second=second)


def _check_words(text: str, name: str) -> None:
    words = [word[0] for word in islice(_WORD.finditer(text), 2)]
    if len(words) == 1 and HAN.search(words[0]):
        import rjieba

        words = rjieba.cut(words[0][:100])
    if not words:
        raise _empty(name)
    if len(words) == 1:
        raise UserError(
            "{name} holds only one word, and there is nothing to learn from one word. "
            "Use at least a sentence; a few pages work better.",
            name=name,
        )


def _empty(name: str) -> UserError:
    return UserError("{name} is empty: it holds no words. Choose a text that has some.", name=name)
