"""Which column of a table, or field of a JSON file, holds the text."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ..errors import Message, UserError
from .corpus import HAN
from .extract import Extract

ALL_COLUMNS = "*"
SAMPLED_VALUES = 1000  # a column is judged on this many of its values

_TEXT_NAMES = frozenset(
    {"text", "content", "body", "sentence", "review", "comment", "message", "tweet", "article"}
    | {"paragraph", "文本", "内容", "正文", "句子", "评论", "內容", "評論"}
)
_NAME_BONUS = 3
_WORD = re.compile(r"(?<![\w/.@-])[^\W\d_]+(?![\w/@]|[.:-]\S)")  # not part of an address or an id


def is_text_name(name: str) -> bool:
    return name.strip().lower().removesuffix("s") in _TEXT_NAMES


def count_words(value: str) -> float:
    """Roughly. A Chinese word has about two characters."""
    rest, han = HAN.subn(" ", value)
    return len(_WORD.findall(rest)) + han / 2


def wordiest_first(columns: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
    """Column names by how many words they hold, favouring names such as `text`."""

    def weight(name: str) -> float:
        sample = columns[name][:SAMPLED_VALUES]
        words = sum(count_words(value[:5000]) for value in sample)
        scale = len(columns[name]) / max(len(sample), 1)
        return words * scale * (_NAME_BONUS if is_text_name(name) else 1)

    return tuple(sorted(columns, key=lambda name: (-weight(name), name)))


def find_column(wanted: str, columns: Sequence[str], name: str) -> str:
    """The column that the visitor asked for, in any letter case."""
    choices = [*columns, ALL_COLUMNS]
    matches = [column for column in choices if column.lower() == wanted.strip().lower()]
    if not matches:
        raise UserError(
            "{name} has no column called {column}. Choose one of: {columns}.",
            name=name,
            column=wanted,
            columns=", ".join(columns[:20]),
        )
    return wanted if wanted in matches else matches[0]


def join_rows(rows: Iterable[str], name: str, columns: tuple[str, ...], column: str) -> Extract:
    """One paragraph a row, so that no sentence runs from one row into the next."""
    texts = [row.strip() for row in rows]
    notices = []
    if len(columns) > 1 and column != ALL_COLUMNS:
        notices.append(
            Message(
                "{name}: the text comes from the column “{column}”, one of {count:,}.",
                name=name,
                column=column,
                count=len(columns),
            )
        )
    if empty := texts.count(""):
        notices.append(
            Message(
                "{name}: rows with no text there were left out ({empty:,} of {count:,}).",
                name=name,
                empty=empty,
                count=len(texts),
            )
        )
    return Extract("\n\n".join(filter(None, texts)), tuple(notices), columns, column)
