"""A language model small enough to write down: each token's weight after the one before."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Doubles
from ..errors import Message, UserError
from . import END_LABEL

MAX_ROWS = 200
MAX_TOKEN_LENGTH = 40


class Row(NamedTuple):
    after: str
    token: str
    probability: float


class TableModel:
    """Weights are used as written. A token with no rows of its own ends the text.

    The first row's `after` is the prompt, which counts as one token.
    """

    def __init__(self, rows: Iterable[Row], *, separator: str = " ") -> None:
        self.rows = tuple(rows)
        _check(self.rows)
        self.separator = separator
        names = [name for row in self.rows for name in row[:2] if name != END_LABEL]
        self.vocabulary = (*dict.fromkeys(names), END_LABEL)
        self._ids = {name: token for token, name in enumerate(self.vocabulary)}
        self.vocabulary_size = len(self.vocabulary)
        self.end_id = self._ids[END_LABEL]
        weights = np.zeros((len(self.vocabulary), len(self.vocabulary)))
        weights[:, self.end_id] = 1.0
        weights[[self._ids[row.after] for row in self.rows]] = 0.0
        for row in self.rows:
            weights[self._ids[row.after], self._ids[row.token]] = row.probability
        with np.errstate(divide="ignore"):
            self._log_weights: Doubles = np.log(weights)

    @property
    def prompt(self) -> str:
        return self.rows[0].after

    def __repr__(self) -> str:
        return f"TableModel({len(self.rows)} rows, prompt={self.prompt!r})"

    def log_probs(self, prefixes: Sequence[Sequence[int]]) -> Doubles:
        return self._log_weights[[prefix[-1] if len(prefix) else 0 for prefix in prefixes]]

    def encode(self, text: str) -> list[int]:
        return [self._ids[piece] for piece in self._pieces(text) if piece in self._ids]

    def unknown(self, text: str) -> list[str]:
        return [piece for piece in self._pieces(text) if piece not in self._ids]

    def decode(self, ids: Sequence[int]) -> str:
        return self.separator.join(self.label(token) for token in ids if token != self.end_id)

    def label(self, token: int) -> str:
        return self.vocabulary[token]

    def notices(self) -> list[Message]:
        """One for each context that is never reached, or whose numbers do not add up to 1."""
        totals = np.exp(self._log_weights).sum(axis=1)
        written = {row.token for row in self.rows} | {self.prompt, END_LABEL}
        unused = dict.fromkeys(row.after for row in self.rows if row.after not in written)
        return [
            Message("No row leads to “{after}”, so its own rows are never used.", after=after)
            for after in unused
        ] + [
            _total_notice(self.vocabulary[token], float(totals[token]))
            for token in np.flatnonzero(abs(totals - 1) > 1e-6)
        ]

    def _pieces(self, text: str) -> list[str]:
        longest_first = sorted(self.vocabulary, key=len, reverse=True)
        known = "|".join(map(re.escape, longest_first))
        return re.findall(rf"(?:{known})(?!\S)|\S+" if self.separator else rf"{known}|\S", text)


def _total_notice(after: str, total: float) -> Message:
    if total == 0:
        return Message("All numbers after “{after}” are 0, so no token can follow it.", after=after)
    return Message(
        "The numbers after “{after}” add up to {total:.6g}, not 1. A search uses them as written; "
        "a random draw first divides them by their sum.",
        after=after,
        total=total,
    )


def _check(rows: Sequence[Row]) -> None:
    if not 0 < len(rows) <= MAX_ROWS:
        raise UserError(
            "The table has {count} rows. Give it between 1 and {most}.",
            count=len(rows),
            most=MAX_ROWS,
        )
    seen = set()
    for number, (after, token, probability) in enumerate(rows, 1):
        if not all(0 < len(name.strip()) <= MAX_TOKEN_LENGTH for name in (after, token)):
            raise UserError(
                "Row {row} needs two tokens of 1 to {most} characters. Fill it in or delete it.",
                row=number,
                most=MAX_TOKEN_LENGTH,
            )
        if not 0 <= probability <= 1:
            raise UserError(
                "Row {row} has {value:g} for “{token}”. Give it a probability between 0 and 1.",
                row=number,
                value=probability,
                token=token,
            )
        if (after, token) in seen:
            raise UserError(
                "Row {row} repeats “{token}” after “{after}”. Delete one of the two.",
                row=number,
                token=token,
                after=after,
            )
        seen.add((after, token))
