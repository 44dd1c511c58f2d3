import csv

import numpy as np
import pytest
from sklearn import metrics
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge

from core import hub
from core.corpus.samples import FOLDER
from core.embeddings import WordVectors
from core.errors import UserError
from core.tasks import (
    class_examples,
    evaluate,
    number_examples,
    split,
    train_classifier,
    train_regressor,
)
from core.tasks.heads import softmax
from core.tasks.words import count_terms

PIECES = [
    *[
        "good",
        "bad",
        "it's",
        "3.5",
        "a-b",
        "_x_",
        "!",
        "😀",
        "好吃",
        "不",
        "很差",
        "乐器",
        "，",
        "。",
        "Ｑ",
        "é",
    ],
    " ",
    "\n",
    "\0",
]
PIECES += ["\ud83d", "QQendoftextQQ", "⼈", "〇", "々"]


def reviews(language):
    with (FOLDER / f"reviews_{language}.csv").open(encoding="utf-8") as file:
        return list(zip(*list(csv.reader(file))[1:], strict=True))


def jumble(count, seed):
    random = np.random.default_rng(seed)
    sizes = random.integers(0, 8, count)
    return ["".join(PIECES[it] for it in random.integers(len(PIECES), size=n)) for n in sizes]


@pytest.mark.parametrize("classes", [2, 3, 0])
def test_the_scores_are_those_of_scikit_learns_own_pipeline(classes):
    random = np.random.default_rng(0)
    texts = [" ".join(random.choice(list("abcdefghijkl"), 6)) for _ in range(120)]
    labels = [(text.count("a") + text.count("b")) % (classes or 9) for text in texts]
    matrix = TfidfVectorizer(analyzer=str.split, sublinear_tf=True).fit_transform(texts)
    if classes:
        wanted = LogisticRegression(alpha=0.25, tol=1e-8).fit(matrix, labels).predict_proba(matrix)
        model = train_classifier(texts, labels)
        ours = softmax(model.head.scores(model.features.matrix(texts)))
    else:
        wanted = Ridge(0.5).fit(matrix.toarray(), labels).predict(matrix.toarray())
        ours = train_regressor(texts, labels).predict(texts)
    np.testing.assert_allclose(ours, wanted, atol=0.01)


def test_chinese_is_counted_by_characters_and_pairs_that_stay_inside_a_clause():
    terms, counts = count_terms(["好好好，差", "评"])
    found = [{it: n for it, n in zip(terms, row, strict=True) if n} for row in counts.toarray()]
    assert found == [{"好": 3, "好好": 2, "，": 1, "差": 1}, {"评": 1}]


def test_labels_come_back_as_they_were_given_and_emoji_count():
    model = train_classifier(np.array(["so 😀", "so 😡"]), np.array([True, False]))
    assert model.predict(["😡", "😀"]) == [False, True]
    assert model.predict([]) == [] and len(model.predict(["", None])) == 2


@pytest.mark.parametrize("has_vectors", [False, True])
def test_the_pushes_of_a_text_alone_add_up_to_its_scores_among_others(has_vectors):
    numbers = np.random.default_rng(0).normal(size=(4, 5)).astype(np.float32)
    space = WordVectors(("good", "bad", "好吃", "乐器"), numbers, np.arange(4, 0, -1))
    model = train_classifier(jumble(90, 0), [0, 1, 2] * 30, vectors=space if has_vectors else None)
    texts = jumble(120, 1)
    scores = model.head.scores(model.features.matrix(texts))
    np.testing.assert_allclose([model.explain(it).scores for it in texts], scores, atol=1e-5)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_evaluation_reports_what_its_model_does_on_the_held_out_texts(language):
    texts, departments, _ = reviews(language)
    data = split(class_examples(texts, departments))
    result = evaluate(data)
    truths = [data.held_out.classes[it] for it in data.held_out.targets]
    predicted = result.model().predict(data.held_out.texts)
    assert result.score == metrics.accuracy_score(truths, predicted) > result.curve[0]
    assert result.baseline == pytest.approx(1 / 3)
    assert (result.confusions == metrics.confusion_matrix(truths, predicted)).all()
    mistakes = result.worst_mistakes(99)
    assert len(mistakes) == sum(map(str.__ne__, truths, predicted, strict=True))
    assert [it.size for it in mistakes] == sorted((it.size for it in mistakes), reverse=True)
    assert all(len(repr(it)) < 130 for it in (result, result.model().explain(texts[0])))


def test_regression_is_scored_by_its_mean_error_beside_the_medians():
    texts, _, stars = reviews("en")
    data = split(number_examples(texts, stars))
    result, truths = evaluate(data), data.held_out.targets
    predicted = result.model().predict(data.held_out.texts)
    assert result.score == pytest.approx(metrics.mean_absolute_error(truths, predicted))
    assert result.baseline == np.abs(truths - np.median(data.training.targets)).mean()
    assert result.score < result.baseline


def test_stop_leaves_the_head_that_had_all_the_labels():
    data = split(class_examples(*reviews("en")[:2]))
    stopped = evaluate(data, on_progress=lambda _: True)
    assert stopped.stopped and stopped.curve == evaluate(data).curve[-1:]


def test_texts_without_words_are_refused():
    with pytest.raises(UserError, match="no words"):
        train_classifier(["\0", "\0\0"], [0, 1])


@pytest.mark.pretrained
def test_the_sentence_encoder_carries_english_labels_over_to_chinese():
    hub.download(hub.SENTENCE_ENCODER)
    model = train_classifier(*reviews("en")[:2], vectors=hub.load(hub.SENTENCE_ENCODER))
    texts = ["这条裙子太短了。", "钢琴的声音很好听。", "面包不新鲜，没法吃。"]
    assert model.predict(texts) == ["clothes", "music", "food"]
    padded = model.head.scores(model.features.matrix(texts))
    np.testing.assert_allclose([model.explain(it).scores for it in texts], padded, atol=1e-4)
