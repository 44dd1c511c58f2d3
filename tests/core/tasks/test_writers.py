import math

import pytest

from core.errors import UserError
from core.lm.table import Row, TableModel
from core.tasks.writers import continue_text

ROWS = [Row("I", "eat", 0.7), Row("I", "sleep", 0.3), Row("eat", "rice", 1.0)]


def test_a_counting_model_gives_its_distribution_and_a_continuation_but_no_vectors():
    model = TableModel(ROWS, separator=" ")
    writing = continue_text(model, "I")
    assert writing.first_choices == (("eat", pytest.approx(0.7)), ("sleep", pytest.approx(0.3)))
    assert writing.text == "I eat rice" and writing.prompt == "I"
    assert writing.loss == pytest.approx(-math.log(0.7) / len(writing.tokens))
    assert (writing.reading.tokens, writing.reading.width) == (("I",), 0)


def test_an_empty_prompt_is_refused():
    with pytest.raises(UserError, match="nothing to read"):
        continue_text(TableModel(ROWS, separator=" "), "")
