"""Which columns of a table, or fields of a JSON file, hold the text."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ..errors import Message, UserError
from .corpus import HAN

ALL_COLUMNS = "*"
SAMPLED_VALUES = 1000  # a column is judged on this many of its values

_TEXT_NAME = re.compile(
    r"(?:[a-z]+[ _-]?(?=text|body|content))?"  # Review Text, full_text
    r"(?:text|content|body|sentence|review|comment|message|tweet|article|paragraph)s?"
    r"|.{0,2}(?:文本|内容|內容|正文)|句子|评论|評論"
)
_NAME_BONUS = 3
_PROSE_WORDS = 3  # in an average cell; names and labels have fewer
_WORD = re.compile(r"(?<![\w/.@-])[^\W\d_]+(?![\w/@]|[.:-]\S)")  # not part of an address or an id

type Values = Mapping[str, Sequence[str]]  # by column


def is_text_name(name: str) -> bool:
    name = name.strip().lower()
    return name != "context" and bool(_TEXT_NAME.fullmatch(name))


def count_words(value: str) -> float:
    """Roughly. A Chinese word has about two characters."""
    rest, han = HAN.subn(" ", value)
    return len(_WORD.findall(rest)) + han / 2


def weigh(columns: Values) -> dict[str, float]:
    """How much prose each column holds, the most first. Repeated values count for little."""

    def weight(name: str) -> float:
        sample = [value for value in columns[name][:SAMPLED_VALUES] if value]
        distinct = set(sample)
        words = sum(count_words(value[:5000]) for value in distinct)
        scale = max(len(columns[name]) / SAMPLED_VALUES, 1) * len(distinct) / max(len(sample), 1)
        return words * scale * (_NAME_BONUS if is_text_name(name) else 1)

    return dict(sorted(((name, weight(name)) for name in columns), key=lambda it: -it[1]))


def prose_columns(columns: Values, weights: Mapping[str, float]) -> tuple[str, ...]:
    """The wordiest column. Unless it is called `text` or the like, also others that rival it."""
    best = next(iter(weights))

    def rivals(name: str) -> bool:
        filled = [value for value in columns[name][:SAMPLED_VALUES] if value]
        words = sum(count_words(value[:5000]) for value in filled)
        return weights[name] >= weights[best] / 4 and words >= _PROSE_WORDS * len(filled) > 0

    if is_text_name(best):
        return (best,)
    return tuple(name for name in columns if name == best or rivals(name))


def find_columns(wanted: str | Sequence[str], columns: Sequence[str], name: str) -> tuple[str, ...]:
    """The columns that the visitor asked for, in any letter case, in the file's order."""
    found: set[str] = set()
    for column in [wanted] if isinstance(wanted, str) else wanted or [""]:
        matches = [it for it in columns if it.lower() == column.strip().lower()]
        if column == ALL_COLUMNS:
            return tuple(columns)
        if not matches:
            raise UserError(
                "{name} has no column called {column}. Choose one of: {columns}.",
                name=name,
                column=column,
                columns=", ".join(columns[:20]),
            )
        found.add(column if column in matches else matches[0])
    return tuple(column for column in columns if column in found)


def join_rows(
    rows: Iterable[str], name: str, offered: Sequence[str], chosen: Sequence[str]
) -> tuple[str, list[Message]]:
    """One paragraph a row, so that no sentence runs from one row into the next."""
    texts = list(rows)
    notices = []
    if others := [column for column in offered if column not in chosen]:
        notices.append(
            Message(
                "{name}: the text comes from {chosen}. Columns left out: {others}.",
                name=name,
                chosen=quoted(chosen),
                others=quoted(others),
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
    return "\n\n".join(filter(None, texts)), notices


def quoted(names: Sequence[str]) -> str:
    """The first few, for a notice."""
    return ", ".join([f"“{name[:60]}”" for name in names[:5]] + ["…"] * (len(names) > 5))
