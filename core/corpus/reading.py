"""Files in, one corpus out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import PurePath

from core.corpus.corpus import HAN, Corpus, Source
from core.corpus.documents import read_docx
from core.corpus.extract import Extract, check_expansion, check_size
from core.corpus.pdf import read_pdf
from core.corpus.plain import decode, tidy
from core.corpus.records import read_records
from core.corpus.tables import read_table
from core.errors import Message, UserError

MAX_BYTES = 100_000_000

_TABLES = (".csv", ".tsv", ".tab")
_RECORDS = (".json", ".jsonl", ".ndjson")
_MARKUP = (".html", ".htm", ".xml")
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


def read_files(uploads: Sequence[Upload], *, max_bytes: int = MAX_BYTES) -> Corpus:
    """Several files as one corpus. A bad file among good ones is named in a notice."""
    if not uploads:
        raise UserError("There is no file to read. Choose at least one.")
    check_size(sum(len(upload.data) for upload in uploads), _joint_name(uploads), max_bytes)
    files: list[Corpus] = []
    failures: list[UserError] = []
    size = 0
    for upload in uploads:
        try:
            files.append(_read_file(upload, max_bytes))
        except UserError as failure:
            failures.append(failure)
            continue
        is_packed = files[-1].sources[0].encoding is None
        size += len(files[-1].text.encode() if is_packed else upload.data)
        check_expansion(size, _joint_name(uploads), max_bytes)
    if not files:
        raise _refusal(failures)
    return _join(files, failures)


def read_pasted(text: str, name: str, *, max_bytes: int = MAX_BYTES) -> Corpus:
    check_size(len(text.encode(errors="replace")), name, max_bytes)
    clean = tidy(text, name)
    _check_words(clean.text, name)
    return Corpus(clean.text, name, notices=clean.notices)


def _read_file(upload: Upload, max_bytes: int) -> Corpus:
    name = upload.name
    if not upload.data:
        raise _empty(name)
    extract, encoding = _extract(upload, max_bytes)
    clean = tidy(extract.text, name)
    if not clean.text or clean.text.isspace():
        raise _empty(name)
    source = Source(name, len(clean.text), encoding, extract.columns, extract.column)
    return Corpus(clean.text, name, (source,), extract.notices + clean.notices)


def _extract(upload: Upload, max_bytes: int) -> tuple[Extract, str | None]:
    """The file's text, and its encoding if it is a text file."""
    data, name = upload.data, upload.name
    extension = PurePath(name).suffix.lower()
    _check_format(data, name, extension)
    if extension == ".pdf" or data.startswith(b"%PDF-"):
        return read_pdf(data, name, max_bytes), None
    if extension == ".docx":
        return read_docx(data, name, max_bytes), None
    decoded, encoding = decode(data, name, upload.encoding)
    if extension in _TABLES:
        extract = read_table(decoded.text, name, upload.column)
    elif extension in _RECORDS:
        extract = read_records(decoded.text, name, upload.column)
    elif extension in _MARKUP:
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
