"""Each card of the Tasks page, held to what it says by the real model."""

import pytest

from core import hub
from core.tasks import evaluate
from core.tasks.encoders import classify, find_entities
from core.tasks.translation import SentenceTranslator, translate
from ui.tasks import settings


def model_of(workspace):
    entry = hub.find(workspace.get(settings.TASK))
    hub.download(entry)
    return hub.load(entry)


def test_with_eight_labels_only_word_vectors_beat_the_baseline_by_far(try_card, training):
    run = training(try_card("tasks.few-labels"))
    counts, vectors = run.evaluation("counts"), run.evaluation()
    assert counts.label_counts[0] == 8
    assert counts.curve[0] < counts.baseline + 0.15 and vectors.curve[0] > 0.6
    assert counts.score > vectors.score - 0.05


def test_an_instrument_in_no_review_is_placed_by_its_vector_alone(try_card, training):
    run = training(try_card("tasks.unseen"))
    found = run.explanation(run.sentence)
    word = found.terms.tokens[found.pushes[:, found.scores.argmax()].argmax()]
    assert word in ("trumpet", "笛子") and found.answer in ("music", "乐器")
    assert not any(word in text for text in run.table.columns[run.text_column])
    run.workspace.set(settings.FEATURES, "counts")
    assert run.explanation(run.sentence).answer != found.answer


def test_praise_pushes_up_and_blame_down_in_either_order(try_card, training):
    run = training(try_card("tasks.stars"))
    good, bad = ("wonderful", "terrible") if run.sentence.isascii() else ("很好", "太差")
    assert run.explanation(good).pushes.sum() > 0.3 > -0.3 > run.explanation(bad).pushes.sum()
    swapped = run.sentence.replace(good, "#").replace(bad, good).replace("#", bad)
    assert swapped != run.sentence
    assert run.explanation(swapped).answer == pytest.approx(run.explanation(run.sentence).answer)


@pytest.mark.pretrained
def test_not_bad_is_positive_though_bad_is_negative(try_card, training):
    workspace = try_card("tasks.negation")
    if not settings.is_trained(workspace):
        loaded = model_of(workspace)
        assert classify(loaded, workspace.get(settings.REVIEW)).verdict == "POSITIVE"
        assert classify(loaded, "bad").verdict == "NEGATIVE"
        return
    run = training(workspace)
    hub.download(hub.SENTENCE_ENCODER)
    encoder = hub.load(hub.SENTENCE_ENCODER)
    whole, alone = evaluate(run.data, vectors=encoder).model(encoder).predict([run.sentence, "差"])
    assert whole > 3 and alone < 2
    assert run.evaluation("counts").model().predict([run.sentence])[0] < 2.5


@pytest.mark.pretrained
def test_curie_is_cut_into_pieces_and_joined_into_one_person(try_card):
    workspace = try_card("tasks.entities")
    found = find_entities(model_of(workspace), workspace.get(settings.NAMES))
    assert "Curie" not in found.answer.reading.tokens
    assert {("Marie Curie", "PER"), ("Paris", "LOC")} <= set(found.stretches())


@pytest.mark.pretrained
def test_a_running_dog_is_not_asleep_and_is_outside(try_card):
    workspace = try_card("tasks.contradiction")
    given = model_of(workspace), workspace.get(settings.PREMISE)
    assert classify(*given, workspace.get(settings.HYPOTHESIS)).verdict == "contradiction"
    assert classify(*given, "An animal is outside.").verdict == "entailment"


@pytest.mark.pretrained
def test_tea_becomes_tee(try_card):
    workspace = try_card("tasks.translation")
    source = workspace.get(settings.SOURCE), workspace.get(settings.TARGET)
    translator = SentenceTranslator(model_of(workspace), *source)
    assert "Tee" in translate(translator, width=workspace.get(settings.WIDTH)).writing.text
