"""Hands a file to the reader of its format, and an archive's files each to theirs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import mode

from ..errors import Message, UserError
from . import archives
from .cleaning import tidy
from .columns import ALL_COLUMNS, quoted
from .corpus import Source
from .delimited import read_delimited
from .documents import read_docx
from .epub import read_epub
from .extract import Advance, Extract, TooLarge, check_expansion, check_markup, utf8_size
from .markup import read_html, read_markdown, read_xml
from .pdf import read_pdf
from .plain import decode
from .records import read_record_table, read_records
from .spreadsheets import read_spreadsheet
from .tables import Table, table_text
from .upload import ARCHIVES, Upload, check_format, format_named, format_of

_DOCUMENTS = {"pdf": read_pdf, "word": read_docx, "epub": read_epub}
_TABLES = ("delimited", "spreadsheet", "json")
_REASONS_GIVEN = 10


def extract_text(upload: Upload, max_bytes: int, advance: Advance) -> Extract:
    """The file's tidy text, which is not empty."""
    data, name, kind = upload.data, upload.name, _checked_format(upload)
    if kind in ARCHIVES:
        return _read_archive(upload, max_bytes, advance)
    if kind in _DOCUMENTS:
        extract = _DOCUMENTS[kind](data, name, max_bytes, advance)
    elif kind == "spreadsheet":
        extract = table_text(read_spreadsheet(upload, max_bytes, advance), name)
    else:
        check_markup(len(data), name, max_bytes)
        decoded, encoding = decode(data, name, upload.encoding)
        advance(0)
        extract = _parse(_bare(decoded.text, kind), kind, upload, advance)
        source = replace(extract.source, encoding=encoding)
        extract = Extract(extract.text, decoded.notices + extract.notices, source)
    clean = tidy(extract.text, name)
    advance(1)
    if not clean.text or clean.text.isspace():
        raise empty(name)
    return Extract(clean.text, extract.notices + clean.notices, extract.source)


def extract_table(upload: Upload, max_bytes: int) -> Table:
    """All the columns of a table, which may be the only table in an archive."""
    if format_of(upload) in ARCHIVES:
        inside = archives.members(upload, max_bytes)
        if len(tables := [it for it in inside if format_named(it.name) in _TABLES]) == 1:
            upload = archives.unpack(tables[0], upload, max_bytes)
    upload, kind = replace(upload, column=ALL_COLUMNS), _checked_format(upload)
    if kind == "spreadsheet":
        return read_spreadsheet(upload, max_bytes, lambda _: None)
    if kind not in (*_TABLES, "text"):
        raise UserError("{name} is not one table. Use a CSV, Excel or JSON file.", name=upload.name)
    decoded, _ = decode(upload.data, upload.name, upload.encoding)
    if kind == "json":
        table = read_record_table(_bare(decoded.text, kind), upload.name)
    else:
        table = read_delimited(_bare(decoded.text, "delimited"), upload)
    return replace(table, notices=decoded.notices + table.notices)


def _checked_format(upload: Upload) -> str:
    if not upload.data:
        raise empty(upload.name)
    check_format(upload)
    return format_of(upload)


def _bare(text: str, kind: str) -> str:
    """Without what trips a parser: NULs, and the code fence of a table copied from a chat."""
    if kind in _TABLES and text.startswith("```"):
        text = text.partition("\n")[2].rstrip().removesuffix("```")
    return text if kind == "text" else text.replace("\0", "")


def _parse(text: str, kind: str, upload: Upload, advance: Advance) -> Extract:
    match kind:
        case "delimited":
            return table_text(read_delimited(text, upload), upload.name)
        case "json":
            return read_records(text, upload)
        case "html":
            return read_html(text, upload.name)
        case "markdown":
            return read_markdown(text, upload.name, advance)
        case "xml":
            return read_xml(text, upload.name)
    return Extract(text)


def _read_archive(archive: Upload, max_bytes: int, advance: Advance) -> Extract:
    """Its files in the order of their names. The visitor's choices hold for each of them."""
    inside = archives.members(archive, max_bytes)
    wanted = [member for member in inside if not member.is_media]

    def advance_in(done: int, part: float) -> None:
        advance((done + part) / len(wanted))

    read: list[tuple[list[str], Extract]] = []
    failures, size = [], 0
    for done, member in enumerate(wanted):
        try:
            file = archives.unpack(member, archive, max_bytes)
            extract = extract_text(file, max_bytes, partial(advance_in, done))
        except TooLarge:
            raise
        except UserError as failure:
            failures.append(failure)
            continue
        read.append((archives.natural_order(member.name), extract))
        size += utf8_size(extract.text)
        check_expansion(size, archive.name, max_bytes)
    if not read:
        raise refusal(failures) if failures else empty(archive.name)
    extracts = [extract for _, extract in sorted(read, key=lambda it: it[0])]
    notices = [*map(left_out, failures), *(notice for it in extracts for notice in it.notices)]
    if media := [member.name for member in inside if member.is_media]:
        notices.append(
            Message(
                "{name}: pictures, sound and video were left out: {files}.",
                name=archive.name,
                files=quoted(media),
            )
        )
    text = "\n\n".join(extract.text for extract in extracts)
    return Extract(text, tuple(notices), _typical([extract.source for extract in extracts]))


def _typical(sources: Sequence[Source]) -> Source:
    """One source for a whole archive: that of its first table, in the commonest encoding."""
    table = next((source for source in sources if source.columns), sources[0])
    encodings = [it.encoding for it in sources if it.encoding not in (None, "ascii")]
    return replace(table, encoding=mode(encodings) if encodings else table.encoding)


def left_out(failure: UserError) -> Message:
    return Message("Left out: {reason}", reason=failure.message)


def refusal(failures: Sequence[UserError]) -> UserError:
    if len(failures) == 1:
        return failures[0]
    reasons = failures[0].message
    for failure in failures[1:_REASONS_GIVEN]:
        reasons = Message("{first} {second}", first=reasons, second=failure.message)
    return UserError("None of the files can be read. {reasons}", reasons=reasons)


def empty(name: str) -> UserError:
    return UserError("{name} is empty: it holds no words. Choose a text that has some.", name=name)
