"""JSON and JSON Lines: the strings under one field, however deeply it is nested."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..errors import UserError
from . import columns
from .extract import Extract

_NEXT_VALUE = re.compile(r"[^\s,]")
_PROSE_WORDS = 5
_UNNAMED = "[]"  # the field of strings that stand in a bare list


def read_records(text: str, name: str, column: str | None) -> Extract:
    try:
        records = [tuple(_strings(record, _UNNAMED)) for record in _records(text)]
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
    fields = defaultdict(list)
    for record in records:
        for field, value in record:
            fields[field].append(value)
    if not fields:
        return Extract("")
    offered = columns.wordiest_first(fields)
    if column is not None:
        chosen = columns.find_column(column, offered, name)
    elif len(offered) > 1 and _keys_are_titles(fields, offered[0], len(records)):
        chosen = columns.ALL_COLUMNS
    else:
        chosen = offered[0]
    texts = (
        "\n\n".join(value for field, value in record if chosen in (field, columns.ALL_COLUMNS))
        for record in records
    )
    return columns.join_rows(texts, name, offered, chosen)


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
