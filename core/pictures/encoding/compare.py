"""Tokenizers side by side: on a few lines, and on a whole text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...bpe.compare import Cut
from ...bpe.judging import Growth, Score, SplitWord
from ...errors import Message
from ..merges import token_words
from ..picture import Picture
from ..record import pack

CURVE_POINTS = 200

_LABELS = token_words.MARKS | {
    "vocabulary": Message("vocabulary {size}"),
    "id": Message("id {id}"),
    "no_id": Message("Not in the vocabulary"),
}
_COMPARE_LABELS = _LABELS | {
    "tokens": Message("{count:token|tokens}"),
    "rate": Message("{rate} chars/token"),
    "unknowns": Message("{count} unknown"),
    "marks": Message("Grey tokens are put around every text, and are not counted."),
    "show_ids": Message("Show ids"),
}
_JUDGE_LABELS = _LABELS | {
    "rate": Message("Characters per token"),
    "higher": Message("higher is better"),
    "axis": Message("our vocabulary size (log scale)"),
    "overtakes": Message("Our BPE overtakes it"),
    "at": Message("at size {size}"),
    "at_once": Message("with no merge"),
    "never": Message("not even at {size}"),
    "worst": Message("Frequent words that it splits worst"),
    "whole": Message("It keeps them all whole."),
    "times": Message("{word} occurs {count} {count:time|times} in the corpus"),
    "unknown_share": Message("{share}% unknown"),
}


class Judged(NamedTuple):
    name: Message | str
    vocabulary_size: int
    score: Score
    worst: Sequence[SplitWord]


def compare_picture(rows: Sequence[tuple[Message | str, Sequence[Cut]]]) -> Picture:
    """A row for each tokenizer: its name, and its cut of each text."""

    def cut_record(cut: Cut) -> dict[str, object]:
        return {
            "tokens": cut.tokens,
            "count": len(cut.ids),
            "unknowns": cut.unknowns,
            "rate": f"{cut.characters_per_token:.1f}",
        }

    records = [
        {"name": _plain(name), "size": cuts[0].vocabulary_size, "cuts": [*map(cut_record, cuts)]}
        for name, cuts in rows
    ]
    labels = _COMPARE_LABELS | _translated([name for name, _ in rows])
    return Picture("compare", pack({"rows": records}), labels=labels)


def judge_picture(growth: Growth, rows: Sequence[Judged]) -> Picture:
    """Our BPE at every vocabulary size against each other tokenizer. The first row is ours."""
    sizes = np.unique(np.geomspace(growth.symbols, growth.largest, CURVE_POINTS).round()).tolist()
    records = [
        {
            "name": _plain(row.name),
            "size": row.vocabulary_size,
            "rate": row.score.characters_per_token,
            "unknown": row.score.unknowns / max(row.score.tokens, 1),
            "overtaken": growth.overtakes(row.score),
            "worst": row.worst,
        }
        for row in rows
    ]
    curve = [(size, growth.at(int(size)).characters_per_token) for size in sizes]
    labels = _JUDGE_LABELS | _translated([row.name for row in rows])
    return Picture("judge", pack({"rows": records, "curve": curve}), labels=labels)


def _plain(name: Message | str) -> str | None:
    """A proper name. One that needs translating is the label `name<row>` instead."""
    return name if isinstance(name, str) else None


def _translated(names: Sequence[Message | str]) -> dict[str, Message]:
    return {f"name{row}": name for row, name in enumerate(names) if isinstance(name, Message)}
