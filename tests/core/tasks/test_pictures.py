import numpy as np
import pytest

import core.library as tt
from core.pictures.record import unpack_header
from core.pictures.tasks import curve_picture, explanation_picture, mistakes_picture
from core.tasks import class_examples, evaluate, sample_table, split, split_table


def array_in(picture, column):
    body = picture.record[4 + int.from_bytes(picture.record[:4], "little") :]
    kind = column["$column"].removesuffix("Array").lower()
    return np.frombuffer(body[column["start"] : column["end"]], kind).reshape(column["shape"])


@pytest.fixture(scope="module", params=["classes", "numbers"])
def evaluation(request):
    return evaluate(
        split_table(sample_table(), "review", "stars", numbers=request.param == "numbers")
    )


@pytest.mark.parametrize("text", ["", "zzz", "A good hat, a good fit", "terrible hat " * 200])
def test_the_columns_on_screen_add_up_to_the_scores_of_the_whole_text(evaluation, text):
    explanation = evaluation.model().explain(text)
    picture = explanation_picture(explanation)
    record = unpack_header(picture.record)
    pushes, bias, totals = (
        array_in(picture, record["sums"][it]) for it in ("pushes", "bias", "totals")
    )
    assert len(pushes) == len(record["reading"]["tokens"]) <= 97
    np.testing.assert_allclose(pushes.sum(axis=0) + bias, totals, atol=1e-9)
    assert totals.max() == explanation.scores.max()


def test_the_library_draws_an_evaluation_and_an_explanation(evaluation):
    assert tt.picture(evaluation).record == curve_picture(evaluation).record
    assert tt.picture(evaluation, view="mistakes").record == mistakes_picture(evaluation).record
    assert "权重".encode() in tt.picture(evaluation.model().explain("good"), lang="zh").record


def test_of_many_classes_the_confused_ones_are_shown():
    labels = [row % 12 for row in range(480)]
    texts = [f"word{min(label, 10)} number{row}" for row, label in enumerate(labels)]
    picture = mistakes_picture(evaluate(split(class_examples(texts, labels))))
    [run] = unpack_header(picture.record)["runs"]
    assert (run["total"], len(run["classes"]), run["classes"][-2:]) == (12, 8, ["10", "11"])
