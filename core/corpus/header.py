"""Where a table begins, and whether its first row names the columns.

`csv.Sniffer.has_header` compares types and lengths, so it cannot tell names from short texts,
and it knows nothing of a title above the table.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import multimode

from ..errors import Message
from . import columns

_TITLE_ROWS = 12  # the header is looked for among this many first rows
NUMBER = re.compile(r"[-+]?[\d.,/: -]+")  # or a date
_NOT_A_NAME = re.compile(rf"^{NUMBER.pattern}$|[.!?。！？，]$|\n")
_QUESTION = re.compile(r"[?？]\s*(?:[(（\[].*[)）\]]|\*)?\s*$")  # "Why? (optional)"
_ASKS_THE_READER = re.compile(r"\b[Yy]our?\b|[你您]")

type Row = list[str]


@dataclass(frozen=True)
class Shape:
    """How a table is laid out. Rows are counted without the empty ones."""

    title_rows: int
    has_header: bool
    names: tuple[str, ...]
    sample: list[Row]  # the first rows of data
    is_guess: bool  # the visitor has not said whether there is a header

    @property
    def agreement(self) -> float:
        """The share of rows that are as wide as the first."""
        return sum(len(row) == len(self.names) for row in self.sample) / max(len(self.sample), 1)

    @property
    def names_its_text(self) -> bool:
        return any(map(columns.is_text_name, self.names))

    @property
    def header_may_be_data(self) -> bool:
        is_plain = self.names_its_text or _names_numbers(self.names, self.sample)
        return self.is_guess and self.has_header and (len(self.names) == 1 or not is_plain)

    @property
    def values(self) -> dict[str, list[str]]:
        """The sample, by column. Columns with nothing in them are left out."""
        cells = {
            name: [row[index].strip() for row in self.sample if index < len(row)]
            for index, name in enumerate(self.names)
        }
        is_whole = len(self.sample) < columns.SAMPLED_VALUES - _TITLE_ROWS
        return {
            name: values
            for name, values in cells.items()
            if any(values) or not (is_whole or name.isdigit())
        }

    def notices(self, name: str) -> Iterator[Message]:
        if self.title_rows:
            yield Message(
                "{name}: rows above the table were taken for a title and left out "
                "({count:,} of them).",
                name=name,
                count=self.title_rows,
            )
        if self.header_may_be_data:
            yield Message(
                "{name}: the first row, “{header}”, was taken for a header.",
                name=name,
                header=", ".join(self.names[:5]),
            )
        if self.is_guess and not (self.has_header or any(map(NUMBER.fullmatch, self.sample[0]))):
            yield Message(
                "{name}: no header was found, so the first row, “{row}”, is read as text.",
                name=name,
                row=max(self.sample[0], key=len)[:80],
            )


def find_shape(filled_rows: Iterable[Row], header: bool | None) -> Shape:
    rows = list(islice(filled_rows, columns.SAMPLED_VALUES))
    if not rows:
        return Shape(0, False, ("1",), [], is_guess=False)
    start = 0 if header is False else _first_table_row(rows)
    first = rows[start]
    has_header = _is_header(first, rows[start + 1 :]) if header is None else header
    titles = first if has_header else [""] * max(len(first), _usual(map(len, rows)))
    names: dict[str, None] = {}
    for number, title in enumerate(map(str.strip, titles), start=1):
        name = title or str(number)
        while name in names:
            name += f" {number}"
        names[name] = None
    return Shape(start, has_header, tuple(names), rows[start + has_header :], header is None)


def _first_table_row(rows: list[Row]) -> int:
    """Skip a title: rows that fill fewer cells than the table's rows do."""
    top = rows[:_TITLE_ROWS]
    width = _usual(map(len, rows))
    filled = _usual(map(_filled, rows))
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
        return _asks_questions(row, below)
    if any(map(columns.is_text_name, row)):
        return True
    # Names are shorter than the texts under them, and do not come again as labels do.
    lengths = sorted(max(map(len, other)) for other in below)
    repeats = any(a == b != "" for other in below for a, b in zip(row, other, strict=False))
    if len(row) == 1:
        return bool(lengths) and 2 * len(row[0]) < lengths[len(lengths) // 2]
    return not repeats or row in below


def _asks_questions(row: Row, below: list[Row]) -> bool:
    """Whether this is a survey's header: questions, perhaps beside names, above their answers."""
    asked = [index for index, cell in enumerate(row) if _QUESTION.search(cell)]
    others = [cell for index, cell in enumerate(row) if cell and index not in asked]
    answers = [other[index] for other in below for index in asked if index < len(other)]
    if not answers or 4 * sum(bool(_QUESTION.search(it)) for it in answers) > len(answers):
        return False
    if len(asked) == 1 and not _ASKS_THE_READER.search(row[asked[0]]):
        return False
    is_label = any(cell in other for other in below for cell in others)
    return not is_label and (len(asked) > 1 or _looks_like_names(others))


def _names_numbers(row: Sequence[str], below: list[Row]) -> bool:
    """Whether a word in this row stands above a column of numbers or dates."""
    data = [other for other in below if len(other) == len(row) and other != list(row)]
    return any(
        columns.count_words(title) and all(map(NUMBER.fullmatch, cells))
        for title, *cells in zip(row, *data, strict=True)
        if len(cells) > 1
    )


def _looks_like_names(row: Row) -> bool:
    return not any(
        _NOT_A_NAME.search(cell.strip()) or columns.count_words(cell) > 4 for cell in row
    )


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _usual(numbers: Iterable[int]) -> int:
    return max(multimode(numbers))
