"""CSV and TSV as spreadsheets save them: any separator, a title above the header, empty rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from ..errors import Message, UserError
from . import columns
from .extract import Extract

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole book

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\0"  # for a table of one column
_TITLE_ROWS = 12  # the header is looked for among this many first rows
_AGREEMENT = 0.7  # the share of rows that must be equally wide for a separator to be believed
_NUMBER = re.compile(r"[-+]?[\d.,/: -]+")  # or a date
_NOT_A_NAME = re.compile(rf"^{_NUMBER.pattern}$|[.!?。！？，]$|\n")

Row = list[str]


@dataclass(frozen=True)
class Shape:
    """How a table is laid out. Rows are counted without the empty ones."""

    separator: str
    title_rows: int
    has_header: bool
    names: tuple[str, ...]
    sample: list[Row]  # the first rows of data

    @property
    def agreement(self) -> float:
        return sum(len(row) == len(self.names) for row in self.sample) / max(len(self.sample), 1)

    @property
    def names_its_text(self) -> bool:
        return any(map(columns.is_text_name, self.names))

    @property
    def header_may_be_data(self) -> bool:
        is_plain = self.names_its_text or _names_numbers(self.names, self.sample)
        return self.has_header and (len(self.names) == 1 or not is_plain)

    @property
    def data_may_be_header(self) -> bool:
        return not self.has_header and not any(map(_NUMBER.fullmatch, self.sample[0]))


def read_table(text: str, name: str, column: str | None) -> Extract:
    text = re.sub(r'\A"?sep=.*\n', "", text.replace(_NO_SEPARATOR, ""))  # Excel's hint
    shape = _find_shape(text)
    if not shape.sample:
        raise UserError("{name} has no rows of data. Export the table again.", name=name)
    cells = {
        title: [row[index] for row in shape.sample if index < len(row)]
        for index, title in enumerate(shape.names)
    }
    offered = columns.wordiest_first({title: cells[title] for title in cells if any(cells[title])})
    if column is None and not any(map(columns.count_words, cells[offered[0]])):
        raise UserError(
            "{name} has no column of text, only numbers or codes. Choose a table with sentences.",
            name=name,
        )
    chosen = offered[0] if column is None else columns.find_column(column, shape.names, name)
    texts, overfull = _read_column(text, shape, chosen, name)
    extract = columns.join_rows(texts, name, offered, chosen)
    return replace(extract, notices=(*extract.notices, *_notices(shape, overfull, name)))


def _find_shape(text: str) -> Shape:
    """The separator that makes the most regular table, or else a single column."""
    shapes = [_shape(text, separator) for separator in _SEPARATORS if separator in text]
    believed = [shape for shape in shapes if _is_table(shape, text)]
    if not believed:
        return _shape(text, _NO_SEPARATOR)
    return max(believed, key=lambda it: (it.names_its_text, it.has_header, it.agreement))


def _is_table(shape: Shape, text: str) -> bool:
    if len(shape.names) == 1:
        return False
    if shape.names_its_text or not shape.sample:
        return shape.has_header
    # In one column of sentences, a comma is punctuation, and a space follows it.
    start = text[:100_000]
    is_punctuation = start.count(f"{shape.separator} ") > 0.9 * start.count(shape.separator)
    is_labelled = shape.has_header and not shape.title_rows and " " not in "".join(shape.names)
    rows = len(shape.sample) + shape.has_header
    return (
        shape.agreement >= _AGREEMENT
        and rows > shape.title_rows / 2
        and (is_labelled or not is_punctuation)
    )


def _shape(text: str, separator: str) -> Shape:
    rows = list(islice(_rows(text, separator), columns.SAMPLED_VALUES))
    if not rows:
        return Shape(separator, 0, False, ("1",), [])
    start = _first_table_row(rows)
    first = rows[start]
    has_header = _is_header(first, rows[start + 1 :])
    titles = first if has_header else [""] * len(first)
    names: list[str] = []
    for number, title in enumerate(map(str.strip, titles), start=1):
        names.append(f"{title} {number}".strip() if not title or title in names else title)
    return Shape(separator, start, has_header, tuple(names), rows[start + has_header :])


def _first_table_row(rows: list[Row]) -> int:
    """Skip a title: rows that fill fewer cells than the table's rows do."""
    top = rows[:_TITLE_ROWS]
    width = _commonest([len(row) for row in rows])
    filled = _commonest([_filled(row) for row in rows])
    for index, row in enumerate(top):
        spans_the_table = len(row) >= min(width, 2) and _filled(row) >= min(filled, width) - 1
        if spans_the_table and any(map(columns.is_text_name, row)) and _looks_like_names(row):
            return index
    for index, row in enumerate(top):
        has_index_column = _filled(row) == filled - 1 and not row[0]  # as pandas writes it
        is_prose = _filled(row) > 1 and not _looks_like_names(row)  # data, with cells missing
        if len(row) == width and (_filled(row) >= filled or has_index_column or is_prose):
            return index
    return 0


def _is_header(row: Row, below: list[Row]) -> bool:
    if _names_numbers(row, below):  # then the other names may be long, as a survey's questions are
        return True
    if not _looks_like_names(row):
        return False
    if any(map(columns.is_text_name, row)):
        return True
    # Names are shorter than the texts under them, and do not come again as labels do.
    lengths = sorted(max(map(len, other)) for other in below)
    repeats = any(a == b != "" for other in below for a, b in zip(row, other, strict=False))
    if len(row) == 1:
        return bool(lengths) and 2 * len(row[0]) < lengths[len(lengths) // 2]
    return not repeats or row in below


def _names_numbers(row: Sequence[str], below: list[Row]) -> bool:
    """Whether a word in this row stands above a column of numbers or dates."""
    data = [other for other in below if len(other) == len(row) and other != list(row)]
    return any(
        columns.count_words(title) and all(map(_NUMBER.fullmatch, cells))
        for title, *cells in zip(row, *data, strict=True)
        if len(cells) > 1
    )


def _looks_like_names(row: Row) -> bool:
    return not any(
        _NOT_A_NAME.search(cell.strip()) or columns.count_words(cell) > 4 for cell in row
    )


def _read_column(text: str, shape: Shape, column: str, name: str) -> tuple[list[str], int]:
    unquoted = partial(_rows, text, shape.separator, quoted=False)
    try:
        texts, overfull = _cells(_rows(text, shape.separator, strict=True), shape, column)
    except csv.Error as error:
        if shape.separator in ("\t", _NO_SEPARATOR):  # here a quote is often just a quote
            return _cells(unquoted(), shape, column)
        raise UserError(
            "{name} has a stray or unclosed quotation mark in the row at line {line:,}. "
            "Mend it, or open the file in a spreadsheet and save it as CSV.",
            name=name,
            line=error.args[0],
        ) from error
    if shape.separator == "\t" and any("\t" in cell and "\n" in cell for cell in texts):
        # If each line is a whole row, a speech that runs over several rows only looks like a cell.
        lines = islice(unquoted(), shape.title_rows, None)
        if all(len(row) == len(shape.names) for row in lines):
            return _cells(unquoted(), shape, column)
    return texts, overfull


def _cells(rows: Iterator[Row], shape: Shape, column: str) -> tuple[list[str], int]:
    """Each row's text, and how many rows had more cells than the header."""
    rows = islice(rows, shape.title_rows, None)
    header = next(rows, None) if shape.has_header else None
    if not shape.header_may_be_data:
        rows = (row for row in rows if row != header)  # joined exports repeat it
    if column == columns.ALL_COLUMNS:
        return ["\n\n".join(filter(None, map(str.strip, row))) for row in rows], 0
    index = shape.names.index(column)
    texts, overfull = [], 0
    for row in rows:
        # An unquoted separator cut the text into several cells.
        surplus = len(row) - len(shape.names) if any(row[len(shape.names) :]) else 0
        overfull += surplus > 0
        texts.append(f"{shape.separator} ".join(row[index : index + 1 + surplus]))
    return texts, overfull


def _notices(shape: Shape, overfull: int, name: str) -> Iterator[Message]:
    if shape.title_rows:
        yield Message(
            "{name}: rows above the table were taken for a title and left out ({count:,} of them).",
            name=name,
            count=shape.title_rows,
        )
    if shape.header_may_be_data:
        yield Message(
            "{name}: the first row, “{header}”, was taken for a header.",
            name=name,
            header=", ".join(shape.names[:5]),
        )
    if shape.data_may_be_header:
        yield Message(
            "{name}: no header was found, so the first row, “{row}”, is read as text.",
            name=name,
            row=max(shape.sample[0], key=len)[:80],
        )
    if overfull:
        yield Message(
            "{name}: where a row has more cells than the header, the extra cells were joined to "
            "its text (rows: {count:,}).",
            name=name,
            count=overfull,
        )


def _rows(text: str, separator: str, *, strict: bool = False, quoted: bool = True) -> Iterator[Row]:
    """The rows that are not empty. A csv.Error carries the line on which its row begins."""
    lines = (line[0] for line in re.finditer(r".*\n|.+", text))
    reader = csv.reader(
        lines,
        delimiter=separator,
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


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _commonest(numbers: list[int]) -> int:
    """Of equally common numbers, the largest."""
    counts = Counter(numbers)
    return max(counts, key=lambda number: (counts[number], number))
