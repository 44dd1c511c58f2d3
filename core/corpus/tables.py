"""Rows of cells, from CSV or from a spreadsheet, as named columns and as text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from ..errors import Message, UserError
from . import columns
from .corpus import Source
from .extract import Extract
from .header import Row, Shape
from .markup import without_html
from .upload import Upload


@dataclass(frozen=True)
class Table:
    columns: Mapping[str, list[str]] = field(repr=False)  # equally long; "" is an empty cell
    text_columns: tuple[str, ...]  # those that hold words, the most likely text first
    notices: tuple[Message, ...] = ()
    source: Source = field(default=Source("", 0), repr=False)


def build_table(rows: Iterable[Row], shape: Shape, upload: Upload, separator: str = "") -> Table:
    """The columns that the upload asks for, or else those of prose. `rows` has no title."""
    name, values = upload.name, shape.values
    if not values:
        raise no_rows(name)
    weights = columns.weigh(values)
    if upload.column is not None:
        chosen = columns.find_columns(upload.column, list(values), name)
    elif any(weights.values()):
        chosen = columns.prose_columns(values, weights)
    else:
        raise UserError(
            "{name} has no column of text, only numbers or codes. Choose a table with sentences.",
            name=name,
        )
    cells: dict[str, list[str]] = {column: [] for column in chosen}
    places = [(shape.names.index(column), cells[column].append) for column in chosen]
    width, main, overfull = len(shape.names), shape.names.index(next(iter(weights))), 0
    for row in rows:
        if len(row) < width:
            row += [""] * (width - len(row))
        elif len(row) > width and any(row[width:]):  # an unquoted separator cut the text
            pieces = slice(main, main + 1 + len(row) - width)
            row[pieces] = [f"{separator} ".join(row[pieces])]
            overfull += 1
        for place, append in places:
            append(row[place].strip())
    notices = list(shape.notices(name))
    if overfull:
        notices.append(
            Message(
                "{name}: where a row has more cells than the header, the extra cells were joined "
                "to its text (rows: {count:,}).",
                name=name,
                count=overfull,
            )
        )
    source = Source(name, 0, columns=tuple(weights), chosen=chosen, header=shape.has_header)
    wordy = tuple(column for column in weights if weights[column] and column in cells)
    return without_tags(Table(cells, wordy, tuple(notices), source), name)


def data_rows(filled_rows: Iterable[Row], shape: Shape) -> Iterator[Row]:
    """The rows below the title and the header."""
    rows = islice(filled_rows, shape.title_rows, None)
    header = next(rows, None) if shape.has_header else None
    if header is None or shape.header_may_be_data:
        return rows
    return (row for row in rows if row != header)  # joined exports repeat it


def without_tags(table: Table, name: str) -> Table:
    cleaned = {
        column: [without_html(cell) if "<" in cell or "&" in cell else cell for cell in cells]
        for column, cells in table.columns.items()
    }
    if cleaned == table.columns:
        return table
    return replace(table, columns=cleaned, notices=(*table.notices, tags_notice(name)))


def table_text(table: Table, name: str) -> Extract:
    cells: Sequence[list[str]] = list(table.columns.values())
    joined = ("\n\n".join(filter(None, row)) for row in zip(*cells, strict=True))
    rows = cells[0] if len(cells) == 1 else joined
    text, notices = columns.join_rows(rows, name, table.source.columns, table.source.chosen)
    return Extract(text, (*notices, *table.notices), table.source)


def tags_notice(name: str) -> Message:
    return Message("{name}: HTML tags and codes in the text were left out.", name=name)


def no_rows(name: str) -> UserError:
    return UserError("{name} has no rows of data. Export the table again.", name=name)
