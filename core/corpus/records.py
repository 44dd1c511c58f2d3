"""JSON and JSON Lines: the strings under some fields, however deeply they are nested."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from typing import Any

from ..errors import UserError
from . import columns
from .corpus import Source
from .extract import Extract
from .markup import without_html
from .tables import Table, tags_notice, without_tags
from .upload import Upload

_NEXT_VALUE = re.compile(r"[^\s,]")
_PROSE_WORDS = 5
_MOST_FIELDS = 200  # with more, the keys are data and not the names of columns
_UNNAMED = "[]"  # the field of strings that stand in a bare list


def read_records(text: str, upload: Upload) -> Extract:
    name = upload.name
    with _valid_json(name):
        records = [tuple(_strings(record, _UNNAMED)) for record in _records(text)]
    fields = defaultdict(list)
    for record in records:
        for field, value in record:
            fields[field].append(value)
    if not fields:
        return Extract("")
    weights = columns.weigh(fields)
    if upload.column is not None:
        chosen = columns.find_columns(upload.column, list(fields), name)
    elif _keys_are_titles(fields, next(iter(weights)), len(records)):
        chosen = tuple(fields)
    else:
        chosen = columns.prose_columns(fields, weights)
    wanted = set(chosen)
    written = ["\n\n".join([it for field, it in record if field in wanted]) for record in records]
    texts = [without_html(row) if "<" in row or "&" in row else row for row in written]
    text, notices = columns.join_rows(texts, name, list(weights), chosen)
    if texts != written:
        notices.append(tags_notice(name))
    return Extract(text, tuple(notices), Source(name, 0, columns=tuple(weights), chosen=chosen))


def read_record_table(text: str, name: str) -> Table:
    """A row for each record, with its numbers too. A nested field is named as in `user.name`."""
    with _valid_json(name):
        rows = [dict(_cells(row, "")) for row in _table_rows(list(_records(text)))]
    names = dict.fromkeys(field for row in rows for field in row)
    if not names or len(names) > _MOST_FIELDS:
        raise UserError(
            "{name} does not hold a table. Export it as a list of records with the same fields.",
            name=name,
        )
    cells = {field: [row.get(field, "") for row in rows] for field in names}
    wordy = tuple(field for field, weight in columns.weigh(cells).items() if weight)
    return without_tags(Table(cells, wordy), name)


@contextmanager
def _valid_json(name: str) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise UserError(
            "{name} is not valid JSON at line {line:,}, character {place:,}. "
            "Mend it there, or rename the file to .txt to read it as plain text.",
            name=name,
            line=error.lineno,
            place=error.colno,
        ) from error
    except RecursionError as error:
        raise UserError(
            "{name} is nested too deeply to read. Export the texts as a flat list.", name=name
        ) from error


def _table_rows(values: list[Any]) -> list[Any]:
    """The records of a file that wraps them in one object, or that is stored by column."""
    if len(values) != 1 or not isinstance(whole := values[0], dict):
        return values
    if isinstance(whole.get("columns"), list) and isinstance(whole.get("data"), list):
        rows = (row for row in whole["data"] if isinstance(row, list))  # pandas' "split"
        return [dict(zip(map(str, whole["columns"]), row, strict=False)) for row in rows]
    inner = {key: it for key, it in whole.items() if isinstance(it, list | dict) and it}
    by_column = {
        key: dict(enumerate(it)) if isinstance(it, list) else it for key, it in inner.items()
    }
    if lists := [it for it in inner.values() if isinstance(it, list) and _is_nested(it[0])]:
        return list(chain.from_iterable(map(_items, lists)))
    if inner and all(str(key).isdigit() for column in by_column.values() for key in column):
        places = dict.fromkeys(place for column in by_column.values() for place in column)
        return [{key: it.get(place) for key, it in by_column.items()} for place in places]
    return _table_rows(list(inner.values())) or values


def _is_nested(value: object) -> bool:
    return isinstance(value, list | dict)


def _cells(value: object, field: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _cells(item, f"{field}.{key}" if field else key)
    elif isinstance(value, list):
        yield field or _UNNAMED, " ".join(it for item in value for _, it in _cells(item, field))
    else:
        written = value if isinstance(value, str) else str(value).removesuffix(".0")
        yield field or _UNNAMED, "" if value is None else written.strip()


def _keys_are_titles(fields: Mapping[str, list[str]], wordiest: str, records: int) -> bool:
    """{"a title": "its text", …} or {"a chapter": ["its", "paragraphs"], …}: prose under each."""
    if columns.is_text_name(wordiest):
        return False
    lengths = {len(values) for values in fields.values()}  # a table's columns have one length
    prose = (max(map(columns.count_words, values)) >= _PROSE_WORDS for values in fields.values())
    return len(fields[wordiest]) == 1 or (records == 1 and len(lengths) > 1 and all(prose))


def _records(text: str) -> Iterator[object]:
    """The file's values one after another. A list counts as its items."""
    decoder = json.JSONDecoder(strict=False, parse_int=float)  # no limit on a number's digits
    position = 0
    while start := _NEXT_VALUE.search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        yield from _items(value) if isinstance(value, list) else [value]


def _items(values: list[Any]) -> Iterable[object]:
    """Lists of one length are a table's rows, so their places serve as keys."""
    width = len(values[0]) if len(values) > 1 and isinstance(values[0], list) else 0
    if width < 2 or not all(isinstance(row, list) and len(row) == width for row in values):
        return values
    return ({f"[{place}]": cell for place, cell in enumerate(row)} for row in values)


def _strings(value: object, field: str) -> Iterator[tuple[str, str]]:
    """Every string in reading order, with the key nearest above it."""
    if isinstance(value, str):
        if value.strip():
            yield field, value.strip()
    elif isinstance(value, list):
        for item in _items(value):
            yield from _strings(item, field)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _strings(item, field if key.isdigit() else key)  # pandas numbers its rows
