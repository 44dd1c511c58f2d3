import numpy as np
import pytest

from core.lm import look_inside
from core.lm.transformer.record import best_check
from ui.language_model import results
from ui.language_model.training import verdict
from ui.shared.transformer import results as neural

pytestmark = pytest.mark.slow  # each card trains a transformer in each language


def inside_of(workspace):
    sentence, other, heads_off = results.question(workspace)
    return look_inside(neural.transformer(workspace), sentence, other=other, heads_off=heads_off)


def test_the_context_card_starts_at_cosine_1_and_attention_parts_the_vectors(try_card):
    inside = inside_of(try_card("language_model.context"))
    assert inside.shared_tokens
    for place in inside.shared_tokens:
        embedding, position, *later = (f"{cosine:.2f}" for cosine in inside.cosines(place)[-1])
        assert embedding == position == "1.00" and "1.00" not in later


def test_the_heads_card_switches_a_whole_layer_off_and_the_prediction_changes(try_card):
    inside = inside_of(try_card("language_model.heads"))
    off, on = inside.reading.last, inside.with_all_heads.last
    assert off.is_off[0].all() and inside.steps[0] == 0
    assert np.abs(np.exp(off.log_probs) - np.exp(on.log_probs)).max() > 0.1


def test_the_learning_card_lowers_the_validation_curve_by_a_third(try_card):
    checks = neural.transformer(try_card("language_model.learning")).checks
    assert best_check(checks).validation_bits < 2 / 3 * checks[0].validation_bits
    assert all(check.sample.strip() for check in checks)


def test_the_overtaking_card_crosses_every_line_and_the_verdict_agrees(try_card):
    workspace = try_card("language_model.overtaking")
    model, ngrams = neural.transformer(workspace), results.baselines(workspace)
    first, *_, last = (check.validation_bits for check in model.checks)
    assert all(last < bits < first for bits in ngrams.validation.values())
    assert "transformer wins" in str(verdict(model, ngrams)[0])


def test_the_overfitting_card_overfits_and_the_page_says_so(try_card):
    model = neural.transformer(try_card("language_model.overfitting"))
    best, last = best_check(model.checks), model.checks[-1]
    assert best.step > 0 and last.training_bits < best.training_bits
    assert last.validation_bits > 1.03 * best.validation_bits
    assert "overfitting" in str(verdict(model, None)[0])


def test_the_pretrained_card_has_word2vec_ahead_by_step_25(try_card):
    workspace = try_card("language_model.pretrained")
    a, b = neural.transformer(workspace.pinned), neural.transformer(workspace)
    assert (a.recipe.start, b.recipe.start) == ("random", "word2vec")
    assert a.checks[3].step == b.checks[3].step == 25
    assert b.checks[3].validation_bits < a.checks[3].validation_bits


def test_the_tying_card_reaches_unread_rows_only_when_tied(try_card):
    workspace = try_card("language_model.tying")
    models = [neural.transformer(workspace, tied=tied) for tied in (True, False)]
    assert models[0].parameter_count < models[1].parameter_count
    tied, untied = (results.row_gradients(workspace, model) for model in models)
    assert tied.sizes[~tied.seen].any()
    assert np.array_equal(untied.sizes > 0, untied.seen)
