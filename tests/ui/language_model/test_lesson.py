import numpy as np
import pytest

from core.lm.transformer import training
from core.lm.transformer.record import Check, best_check
from ui.frame.settings import SAMPLE, SEED
from ui.frame.workspace import Workspace
from ui.language_model.studies import contest_verdict
from ui.language_model.training import _sample, verdict
from ui.shared.transformer import results as neural
from ui.shared.transformer.settings import LAYERS, ROUNDS, STEPS, WIDTH


def test_the_first_card_lowers_the_held_out_loss_by_a_third(try_card):
    checks = neural.transformer(try_card("language_model.learning")).run.checks
    assert best_check(checks).held_out_loss < 2 / 3 * checks[0].held_out_loss
    assert all(check.sample.strip() for check in checks)


def test_the_overfitting_card_overfits_and_the_page_says_so(try_card):
    checks = neural.transformer(try_card("language_model.overfitting")).run.checks
    best = best_check(checks)
    assert best.step > 0 and checks[-1].training_loss < best.training_loss
    assert checks[-1].held_out_loss > best.held_out_loss + 0.1
    assert "overfitting" in str(verdict(checks, 0))


def test_the_tying_card_reaches_every_row_only_when_tied(try_card):
    workspace = try_card("language_model.tying")
    tied, untied = (neural.transformer(workspace, tied=tied) for tied in (True, False))
    assert tied.parameter_count < untied.parameter_count
    assert neural.row_gradients(workspace, tied).sizes.all()
    rows = neural.row_gradients(workspace, untied)
    assert np.array_equal(rows.sizes > 0, rows.seen) and not rows.seen.all()


@pytest.mark.parametrize(("card", "wins"), [("counting", False), ("overtaking", True)])
def test_each_contest_card_has_the_winner_that_it_names(try_card, card, wins):
    contest = neural.contest(try_card(f"language_model.{card}"))
    assert (contest.transformer < min(contest.ngrams.values())) == wins
    assert ("transformer wins" in str(contest_verdict(contest))) == wins


@pytest.mark.parametrize(("seed_after", "steps_taken"), [(41, 10), (42, 20)])
def test_training_more_goes_on_from_the_last_step_unless_a_setting_changed(
    monkeypatch, seed_after, steps_taken
):
    workspace = Workspace()
    for setting, value in {SAMPLE: "tales-en", STEPS: 10, LAYERS: 1, WIDTH: "32", SEED: 41}.items():
        workspace.set(setting, value)
    click = neural.more_training(workspace, neural.transformer(workspace))
    workspace.set(SEED, seed_after)  # leaving the seed's box for the button sends both at once
    click()
    click()
    steps, descend = [], training.descend
    monkeypatch.setattr(training, "descend", lambda *args: steps.append(descend(*args)))
    assert neural.transformer(workspace).run.step == 20
    assert (workspace.get(ROUNDS), len(steps)) == (2, steps_taken)


def test_what_the_model_writes_is_shown_as_text():
    assert "&lt;img src=x&gt;" in _sample(Check(1, 1.0, 1.0, "<img src=x>"), is_kept=False)
