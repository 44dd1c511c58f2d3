"""CSV and TSV as spreadsheets save them.

The `csv` module parses them. Its `Sniffer` is not used: it takes commas in prose for separators.
"""

import csv
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

from ..errors import UserError
from .header import NUMBER, Row, Shape, find_shape
from .tables import Table, build_table, data_rows
from .upload import Upload

SEPARATORS = "\t,;|"
_AGREEMENT = 0.7  # the share of rows that must be equally wide for a separator to be believed
_EXCEL_HINT = re.compile(r'\A"?sep=.*\n')
_LINE = re.compile(r".*\n|.+")
_FIELD_LIMIT = threading.Lock()


def read_delimited(text: str, upload: Upload) -> Table:
    text, separator = _EXCEL_HINT.sub("", text), upload.separator
    if separator is not None and not re.fullmatch(r'[^"\r\n]?', separator):
        raise UserError("The separator must be one character, such as a comma or a tab.")
    with _cells_of_any_length():
        if separator is None:
            separator = _find_separator(text)
        table = _read(text, separator, find_shape(_rows(text, separator), upload.header), upload)
    return replace(table, source=replace(table.source, separator=separator))


@contextmanager
def _cells_of_any_length() -> Iterator[None]:
    """A cell may hold a whole book. The limit belongs to the process, so it is put back."""
    with _FIELD_LIMIT:
        before = csv.field_size_limit(2**31 - 1)
        try:
            yield
        finally:
            csv.field_size_limit(before)


def _find_separator(text: str) -> str:
    """The one that makes the most regular table, or "" for a single column."""
    shapes = {it: find_shape(_rows(text, it), None) for it in SEPARATORS if it in text}

    def regularity(separator: str) -> tuple[float, ...]:
        shape = shapes[separator]
        numbers = sum(bool(NUMBER.fullmatch(cell)) for row in shape.sample[:20] for cell in row)
        named = shape.names_its_text, shape.has_header
        return *named, numbers > 0, shape.agreement, numbers, separator != ","

    believed = [it for it in shapes if _is_table(shapes[it], it, text)]
    return max(believed, key=regularity, default="")


def _is_table(shape: Shape, separator: str, text: str) -> bool:
    if len(shape.names) == 1:
        return False
    if shape.names_its_text or not shape.sample:
        return shape.has_header
    # In one column of sentences, a comma is punctuation, and a space follows it.
    start = text[:100_000]
    is_punctuation = start.count(f"{separator} ") > 0.9 * start.count(separator)
    is_labelled = (shape.has_header and not shape.title_rows) and (
        " " not in "".join(shape.names) or all(name.endswith("?") for name in shape.names)
    )
    rows = len(shape.sample) + shape.has_header
    return (
        shape.agreement >= _AGREEMENT
        and rows > shape.title_rows / 2
        and (is_labelled or not is_punctuation)
    )


def _read(text: str, separator: str, shape: Shape, upload: Upload) -> Table:
    def table(*, quoted: bool) -> Table:
        rows = data_rows(_rows(text, separator, strict=True, quoted=quoted), shape)
        return build_table(rows, shape, upload, separator)

    try:
        found = table(quoted=True)
    except csv.Error as error:
        if separator in ("\t", ""):  # here a quote is often just a quote
            return table(quoted=False)
        raise UserError(
            "{name} has a stray or unclosed quotation mark in the row at line {line:,}. "
            "Mend it, or open the file in a spreadsheet and save it as CSV.",
            name=upload.name,
            line=error.args[0],
        ) from error
    cells = (cell for column in found.columns.values() for cell in column)
    if separator == "\t" and any("\t" in cell and "\n" in cell for cell in cells):
        # If each line is a whole row, a speech that runs over several rows only looks like a cell.
        lines = islice(_rows(text, separator, quoted=False), shape.title_rows, None)
        if all(len(row) == len(shape.names) for row in lines):
            return table(quoted=False)
    return found


def _rows(text: str, separator: str, *, strict: bool = False, quoted: bool = True) -> Iterator[Row]:
    """The rows that are not empty. A csv.Error carries the line on which its row begins."""
    reader = csv.reader(
        map(re.Match.group, _LINE.finditer(text)),
        delimiter=separator or "\0",
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    lines_read = 0
    try:
        for row in reader:
            lines_read = reader.line_num
            if any(map(str.strip, row)):
                yield row
    except csv.Error as error:
        raise csv.Error(lines_read + 1) from error
