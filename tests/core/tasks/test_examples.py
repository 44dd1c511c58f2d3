import math

import numpy as np
import pytest

from core.errors import UserError
from core.tasks import class_examples, number_examples, split

TEXTS = [f"text number {row}" for row in range(40)]


@pytest.mark.parametrize("examples", [class_examples, number_examples])
@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ([5] * 40, "Every row has the label"),
        ([5] * 20 + [None] * 20, "Every row has the label"),
        ([""] * 40, "No row has both"),
        (range(100, 140), "look like ids|only number the rows"),
        ([1, 2], "40 texts and 2 labels"),
    ],
)
def test_labels_that_nothing_can_learn_are_refused_with_the_cause(examples, labels, cause):
    with pytest.raises(UserError, match=cause):
        examples(TEXTS, labels)


def test_many_real_classes_are_not_called_ids():
    assert len(class_examples(["a"] * 770, [row % 77 for row in range(770)]).classes) == 77
    with pytest.raises(UserError, match="at most 100"):
        class_examples(["a"] * 1500, [row % 150 for row in range(1500)])


def test_rows_that_lack_a_text_or_a_label_are_counted_and_left_out():
    texts = ["a", "b", "c", "d", "e", " ", math.nan, "f"]
    examples = class_examples(texts, ["x", None, math.nan, " ", "N/A", "x", "y", " y "])
    assert (examples.texts, examples.classes, examples.incomplete) == (("a", "f"), ("x", "y"), 6)


def test_numbers_are_read_as_people_write_them_and_words_are_refused():
    labels = ["4,5", "4.5", " 3 ", "1,250", "-2"] * 2 + ["soon"]
    examples = number_examples(TEXTS[:11], labels)
    assert (examples.targets[:5].tolist(), examples.incomplete) == ([4.5, 4.5, 3, 1250, -2], 1)
    with pytest.raises(UserError, match="words such as “good”"):
        number_examples(TEXTS, ["good", "bad"] * 20)


@pytest.mark.parametrize("seed", range(10))
def test_no_text_lies_on_both_sides_of_the_split(seed):
    random = np.random.default_rng(seed)
    rows = random.integers(0, 40, 300)
    texts = [TEXTS[row].upper() + " " if random.random() < 0.3 else TEXTS[row] for row in rows]
    labels = np.where(random.random(300) < 0.05, 1 - rows % 2, rows % 2)  # some copies disagree
    data = split(class_examples(texts, labels), seed)
    sides = [{it.lower().strip() for it in side.texts} for side in (data.training, data.held_out)]
    assert sides[1] and not sides[0] & sides[1]
    assert data.repeats == 300 - len(set(zip(rows, labels, strict=True)))


def test_a_quarter_of_each_class_is_held_out_and_a_lone_row_trains():
    data = split(class_examples([*TEXTS, "odd"], ["a"] * 32 + ["b"] * 8 + ["c"]))
    assert np.bincount(data.held_out.targets, minlength=3).tolist() == [8, 2, 0]


def test_too_few_different_texts_are_refused():
    with pytest.raises(UserError, match="2 different labelled texts"):
        split(class_examples(["yes", "no"] * 50, [1, 0] * 50))
