"""Each card of the Tasks page, held to what it says by the real model."""

import pytest

from core import hub
from core.tasks.encoders import classify, find_entities, score_relevance
from core.tasks.writers import translate, translator_for
from ui.tasks import settings

pytestmark = pytest.mark.pretrained


def model_of(workspace):
    entry = hub.find(workspace.get(settings.TASK))
    hub.download(entry)
    return hub.load(entry)


def test_not_bad_is_positive_though_bad_is_negative(try_card):
    workspace = try_card("tasks.negation")
    loaded = model_of(workspace)
    assert classify(loaded, workspace.get(settings.REVIEW)).verdict == "POSITIVE"
    assert classify(loaded, "bad").verdict == "NEGATIVE"


def test_only_the_passage_about_bees_scores_above_zero(try_card):
    workspace = try_card("tasks.relevance")
    asked = model_of(workspace), workspace.get(settings.QUESTION)
    assert score_relevance(*asked, workspace.get(settings.PASSAGE)).score < 0
    assert score_relevance(*asked, "Bees make honey.").score > 0


def test_curie_is_cut_into_pieces_and_joined_into_one_person(try_card):
    workspace = try_card("tasks.entities")
    found = find_entities(model_of(workspace), workspace.get(settings.NAMES))
    assert "Curie" not in found.answer.reading.tokens
    assert {("Marie Curie", "PER"), ("Paris", "LOC")} <= set(found.stretches())


def test_a_running_dog_is_not_asleep_and_is_outside(try_card):
    workspace = try_card("tasks.contradiction")
    given = model_of(workspace), workspace.get(settings.PREMISE)
    assert classify(*given, workspace.get(settings.HYPOTHESIS)).verdict == "contradiction"
    assert classify(*given, "An animal is outside.").verdict == "entailment"


def test_tea_becomes_tee(try_card):
    workspace = try_card("tasks.translation")
    source = workspace.get(settings.SOURCE), workspace.get(settings.TARGET)
    translator = translator_for(model_of(workspace), *source)
    assert "Tee" in translate(translator, width=workspace.get(settings.WIDTH)).writing.text
