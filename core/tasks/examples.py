"""Labelled texts: checked, cleaned, and split into a part to train on and a part to test on."""

import math
import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Longs
from ..errors import UserError

MOST_CLASSES = 100
MOST_HELD_OUT = 2000
FEWEST_TO_SPLIT = 8
_FEWEST_IDS = 5  # fewer distinct labels than this are never taken for an id column
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_MISSING = {"", "nan", "<na>", "n/a", "null"}


@dataclass(frozen=True, eq=False)
class Examples:
    texts: tuple[str, ...] = field(repr=False)
    targets: NDArray[Any] = field(repr=False)  # a place in `classes`, or the number to predict
    classes: tuple[Hashable, ...]  # empty for regression
    incomplete: int = 0  # rows left out because they lack a text or a label

    def __len__(self) -> int:
        return len(self.texts)

    def take(self, rows: Longs) -> Examples:
        texts = tuple(self.texts[row] for row in rows.tolist())
        return replace(self, texts=texts, targets=self.targets[rows])


@dataclass(frozen=True, eq=False)
class Split:
    training: Examples
    held_out: Examples  # none of its texts is among the training texts
    repeats: int  # rows left out because they repeat an earlier row


def class_examples(texts: Iterable[object], labels: Iterable[Hashable]) -> Examples:
    """Rows that lack a text or a label are left out.

    >>> class_examples(["Lovely", "Awful", "Hmm"], ["good", "bad", None])
    Examples(classes=('bad', 'good'), incomplete=1)
    """
    kept, kept_labels, incomplete = _complete_rows(texts, labels)
    kept_labels = [label.strip() if isinstance(label, str) else label for label in kept_labels]
    classes = tuple(sorted(set(kept_labels), key=lambda label: (_number(label), str(label))))
    _refuse_one_label(classes)
    if _FEWEST_IDS <= len(classes) > len(kept) / 2:
        raise UserError(
            "The labels have {count:,} different values in {rows:,} rows, so they look like ids, "
            "measurements or free text. Choose a column in which a few classes recur, or use "
            "regression for numbers.",
            count=len(classes),
            rows=len(kept),
        )
    if len(classes) > MOST_CLASSES:
        raise UserError(
            "The labels have {count:,} different values, and a classifier takes at most {most}. "
            "Choose another column, or use regression for numbers.",
            count=len(classes),
            most=MOST_CLASSES,
        )
    places = {label: place for place, label in enumerate(classes)}
    return Examples(kept, np.array([places[label] for label in kept_labels]), classes, incomplete)


def number_examples(texts: Iterable[object], labels: Iterable[Hashable]) -> Examples:
    """For regression. A few labels that are not numbers count as missing."""
    kept, kept_labels, incomplete = _complete_rows(texts, labels)
    numbers = np.array([_number(label) for label in kept_labels])
    is_number = np.isfinite(numbers)
    if is_number.mean() < 0.9:
        raise UserError(
            "Regression predicts a number, but the labels hold words such as “{label}”. Choose a "
            "column of numbers, or use classification.",
            label=str(kept_labels[int(is_number.argmin())])[:40],
        )
    values = np.unique(numbers[is_number])
    _refuse_one_label(values.tolist())
    if _looks_like_ids(numbers[is_number]):
        raise UserError(
            "The labels only number the rows, so no text can predict them. Choose another column."
        )
    examples = Examples(kept, numbers, (), incomplete + int((~is_number).sum()))
    return examples.take(np.flatnonzero(is_number))


def split(examples: Examples, seed: int = 0) -> Split:
    """Hold out a quarter of each class. Copies of a text never lie on both sides."""
    spellings = [" ".join(text.casefold().split()) for text in examples.texts]
    first_row: dict[str, int] = {}
    distinct: dict[tuple[str, float], int] = {}
    for row, (spelling, target) in enumerate(
        zip(spellings, examples.targets.tolist(), strict=True)
    ):
        first_row.setdefault(spelling, row)
        distinct.setdefault((spelling, target), row)
    if len(first_row) < FEWEST_TO_SPLIT:
        raise UserError(
            "The table has {count} different labelled {count:text|texts}. It needs at least "
            "{fewest}, so that some can be kept for testing.",
            count=len(first_row),
            fewest=FEWEST_TO_SPLIT,
        )
    firsts = np.array(list(first_row.values()))
    order, ranks = stratified_order(examples.take(firsts), np.random.default_rng(seed))
    held = {spellings[row] for row in firsts[order[ranks % 4 == 1]][:MOST_HELD_OUT].tolist()}
    rows = np.array(list(distinct.values()))
    is_held = np.array([spellings[row] in held for row in rows.tolist()])
    training = examples.take(rows[~is_held])
    if not held or len(np.unique(training.targets)) < max(2, len(examples.classes)):
        raise UserError("Some labels have too few texts of their own to train on. Add more rows.")
    return Split(training, examples.take(rows[is_held]), len(examples) - len(rows))


def stratified_order(examples: Examples, random: np.random.Generator) -> tuple[Longs, Longs]:
    """A shuffle that begins with one row of each class, and keeps the classes' shares after that.

    Returns the rows, and for each how many of its class come before it.
    """
    classes = examples.targets if examples.classes else np.zeros(len(examples), np.int64)
    ranks = np.empty(len(examples), np.int64)
    for label in np.unique(classes):
        members = np.flatnonzero(classes == label)
        ranks[members] = random.permutation(len(members))
    order = np.argsort(ranks / np.bincount(classes)[classes], kind="stable")
    return order, ranks[order]


def _complete_rows(
    texts: Iterable[object], labels: Iterable[Hashable]
) -> tuple[tuple[str, ...], list[Hashable], int]:
    all_texts, all_labels = [texts] if isinstance(texts, str) else list(texts), list(labels)
    if len(all_texts) != len(all_labels):
        raise UserError(
            "There {texts:is|are} {texts:,} {texts:text|texts} and {labels:,} "
            "{labels:label|labels}. Give one label for each text.",
            texts=len(all_texts),
            labels=len(all_labels),
        )
    rows = [
        (text, label)
        for text, label in zip(all_texts, all_labels, strict=True)
        if isinstance(text, str) and text.strip() and not _is_missing(label)
    ]
    if not rows:
        raise UserError("No row has both a text and a label. Choose other columns.")
    return tuple(row[0] for row in rows), [row[1] for row in rows], len(all_texts) - len(rows)


def _is_missing(label: object) -> bool:
    return label is None or str(label).strip().lower() in _MISSING


def _number(label: Any) -> float:
    """Infinite if it is not a finite number, so that words sort last.

    >>> _number("4,5"), _number("1,250"), _number("five")
    (4.5, 1250.0, inf)
    """
    if isinstance(label, str) and "," in label:
        label = label.replace(",", "" if _THOUSANDS.fullmatch(label.strip()) else ".")
    try:
        number = float(label)
    except TypeError, ValueError, OverflowError:
        return math.inf
    return number if math.isfinite(number) else math.inf


def _refuse_one_label(labels: Sequence[Hashable]) -> None:
    if len(labels) == 1:
        raise UserError(
            "Every row has the label “{label}”, so there is nothing to tell apart. Choose another "
            "column, or add rows with other labels.",
            label=str(labels[0])[:40],
        )


def _looks_like_ids(numbers: NDArray[Any]) -> bool:
    """Whole numbers that never repeat, and that rise down the table or nearly fill their range."""
    count = len(numbers)
    if count < 2 * _FEWEST_IDS or len(np.unique(numbers)) < count or (numbers % 1).any():
        return False
    return bool((np.diff(numbers) > 0).all() or np.ptp(numbers) < 1.25 * count)
