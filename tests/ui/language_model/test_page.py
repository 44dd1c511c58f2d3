import numpy as np
import pytest

from core.errors import UserError
from core.lm.transformer.baselines import Baselines
from core.lm.transformer.record import Check
from core.lm.transformer.settings import SUITED_STEPS, Shape
from core.memory.language_model import training_seconds
from core.pictures.language_model import picture
from core.progress import Progress
from ui import host
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.jobs.job import Job
from ui.language_model import results, training
from ui.language_model.figures import learning_curves
from ui.language_model.python import snippet
from ui.language_model.settings import HEADS_OFF, VIEW
from ui.language_model.studies import fairness
from ui.language_model.training import sample_box, verdict
from ui.shared.tokenizer.settings import LARGEST_VOCABULARY
from ui.shared.transformer import results as neural
from ui.shared.transformer.settings import QUICK, ROUNDS


@pytest.mark.parametrize(("seed_after", "steps_taken"), [(41, 10), (42, 20)])
def test_training_more_goes_on_from_the_last_step_unless_a_setting_changed(
    opened, steps, seed_after, steps_taken
):
    workspace = opened(seed=41)
    click = neural.more_training(workspace, neural.transformer(workspace))
    workspace.set(SEED, seed_after)  # leaving the seed's box for the button sends both at once
    click()
    click()
    steps.clear()
    assert neural.transformer(workspace).run.step == 20
    assert (workspace.get(ROUNDS), len(steps)) == (2, steps_taken)


def test_tied_weights_claims_the_same_batches_only_for_runs_of_one_length(opened, stopped_halfway):
    whole = neural.transformer(opened())
    assert "same batches" in str(fairness(whole, whole))
    uneven = str(fairness(stopped_halfway(opened()), whole))
    assert "same batches" not in uneven and "step 5" in uneven and "step 10" in uneven


def test_the_verdict_names_the_ngram_when_it_is_ahead(opened):
    workspace = opened()
    model, ngrams = neural.transformer(workspace), results.baselines(workspace)
    assert ngrams.test == model.ngram_bits_per_character
    assert f"{ngrams.best_order}-gram wins" in str(verdict(model, ngrams)[0])


def test_close_ngrams_share_one_label_and_the_best_gets_it():
    checks = [Check(0, 3.0, 3.0, ""), Check(9, 1.4, 1.45, "")]
    layout = learning_curves(checks, 9, {1: 2.6, 2: 1.7, 3: 1.51, 4: 1.5, 5: 1.502}).layout
    assert len(layout.shapes) == 5
    assert [label.text for label in layout.annotations] == ["4-gram", "2-gram", "1-gram"]


def test_the_chart_labels_the_ngram_that_the_verdict_names(opened, monkeypatch):
    shown = []
    monkeypatch.setattr(training.charts, "show", lambda figure, name: shown.append(figure))
    model = neural.transformer(opened())
    ngrams = Baselines({4: 0.5001, 5: 0.5002}, {4: 0.5002, 5: 0.5001}, test_characters=100)
    training.live(ngrams)(Job("", None, 0, progress=Progress(1.0, snapshot=model)))
    assert "5-gram wins" in str(verdict(model, ngrams)[0])
    assert [label.text for label in shown[0].layout.annotations] == ["5-gram"]


def test_run_a_stays_in_sight_where_b_retraces_it():
    checks = [Check(0, 3.0, 3.0, ""), Check(9, 1.4, 1.45, ""), Check(18, 1.2, 1.3, "")]
    a, b, *_ = learning_curves(checks, 18, {}, checks[:2]).data
    assert a.line.dash == "dash" and (a.zorder or 0) > (b.zorder or 0)


def test_what_the_model_writes_is_shown_as_text():
    assert "&lt;img src=x&gt;" in sample_box(Check(1, 1.0, 1.0, "<img src=x>"), "red", "")


def test_links_to_the_contest_open_training_and_heads_travel_in_a_link(opened):
    assert opened(lm_view="contest", lm_rounds=2).get(VIEW) == "training"
    workspace = opened(lm_off="1-2.30-9")
    assert workspace.get(HEADS_OFF) == ((0, 1), (29, 8))
    assert workspace.address()["lm_off"] == "1-2.30-9"
    with pytest.raises(ValueError, match="0-1"):
        HEADS_OFF.parse("0-1")


def test_the_quick_run_is_shorter():
    workspace = Workspace()
    usual = neural.recipe(workspace).steps
    workspace.set(QUICK, True)
    assert neural.recipe(workspace).steps < usual


def test_copy_as_python_gives_what_each_view_shows(opened, run_python):
    changed = {"lm_start": "random", "lm_tied": 0, "lm_context": 8, "seed": 3, "vocabulary": 400}
    workspace = opened(**changed, lm_off="1-1", text="The 'old' king", lm_other="An old man")
    model = neural.transformer(workspace)
    assert picture(run_python(snippet, workspace)).record == results.inside(workspace, model).record
    workspace.set(VIEW, "training")
    scores = model.bits_per_character, results.baselines(workspace).test
    assert run_python(snippet, workspace) == scores
    workspace.set(VIEW, "tying")
    gradient = results.row_gradients(workspace, model)
    assert np.array_equal(run_python(snippet, workspace).sizes, gradient.sizes)
    workspace.set(VIEW, "map")
    vectors = results.token_vectors(workspace, model).vectors
    assert np.array_equal(run_python(snippet, workspace).vectors, vectors)


def test_a_hosted_server_refuses_a_link_that_asks_for_hours_before_any_step(opened, steps):
    with pytest.raises(UserError, match="Lower the training steps"):
        neural.transformer(opened(lm_steps=10_000, lm_rounds=20, lm_layers=2, lm_width=64))
    assert not steps


def test_the_longest_default_run_fits_the_hosted_limit_at_any_vocabulary():
    longest = training_seconds(LARGEST_VOCABULARY + 1, Shape(tied=False), max(SUITED_STEPS))
    assert longest < host.MAX_JOB_SECONDS
