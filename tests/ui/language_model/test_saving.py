import numpy as np
import pytest

from core.corpus import Corpus, Upload
from core.errors import UserError
from core.project import Project, read_project, write_project
from ui.frame.settings import PINNED, SEED
from ui.home import project
from ui.language_model import results
from ui.shared.transformer import results as neural
from ui.shared.transformer import saving

PRIVATE = Corpus("The zebra met a quokka at noon. Then they both went home.\n" * 60, "diary.txt")
OTHER = Corpus("One two three four. Five six seven eight nine.\n" * 60, "numbers.txt")


def reopened(workspace, data):
    project.open_file(workspace, Upload(data, "saved.tokentrail"))
    return workspace


def parts_of(workspace):
    return read_project(project.save(workspace), "saved", max_bytes=10**8).parts


def test_saving_never_trains(opened, steps):
    assert "transformer" not in parts_of(opened()) and not steps


def test_a_project_brings_both_runs_to_a_new_server_with_no_training(opened, steps):
    first = opened()
    first.use_upload(PRIVATE)
    first.pin()
    first.set(SEED, 5)
    models = [neural.transformer(run) for run in (first.pinned, first)]
    steps.clear()
    second = reopened(opened(), project.save(first))
    for before, run in zip(models, (second.pinned, second), strict=True):
        after = neural.transformer(run)
        assert np.array_equal(after.log_probs([[5]]), before.log_probs([[5]]))
        assert (after.checks, after.bits_per_character) == (
            before.checks,
            before.bits_per_character,
        )
        assert results.inside(run, after).record == results.inside(first, before).record
    assert not steps
    second.set(SEED, 6)
    assert neural.transformer(second).recipe.seed == 6 and len(steps) == 10
    second.unpin()
    neural.transformer(second)
    assert "pinned-transformer" not in parts_of(second)


def test_a_rerun_does_not_send_the_model_to_the_browser_again(opened):
    workspace = opened()
    neural.transformer(workspace)
    editions = workspace.editions
    neural.transformer(workspace)
    assert saving.CURRENT in editions and workspace.editions == editions


def test_neither_a_card_nor_the_untied_run_replaces_the_visitors_model(opened):
    workspace = opened()
    neural.transformer(workspace)
    own = workspace.kept(saving.CURRENT)
    neural.transformer(workspace, tied=False)
    workspace.enter_lesson({**workspace.values, SEED: 9, PINNED: {**workspace.values, SEED: 8}})
    neural.transformer(workspace)
    neural.transformer(workspace.pinned)
    assert workspace.kept(saving.CURRENT) is own and workspace.kept(saving.PINNED) is None


def test_a_model_goes_with_its_upload_and_into_no_project_of_another_text(opened):
    workspace = opened()
    workspace.use_upload(PRIVATE)
    neural.more_training(workspace, neural.transformer(workspace))()
    assert "transformer" in parts_of(workspace)
    workspace.use_sample("en")
    assert "transformer" not in parts_of(workspace)
    workspace.use_upload(OTHER)
    assert list(workspace.editions) == ["upload"]


def test_a_run_that_was_saved_unfinished_can_be_finished(opened, stopped_halfway):
    first = opened()
    first.keep(saving.CURRENT, saving.Saved(stopped_halfway(first).stored(), first.corpus.digest))
    workspace = reopened(opened(), project.save(first))
    model = neural.transformer(workspace)
    assert model.stopped
    neural.more_training(workspace, model)()
    assert not neural.transformer(workspace).stopped


def test_a_damaged_model_changes_nothing(opened):
    workspace = opened(seed=7)
    before = workspace.address()
    files = {"model.safetensors": b"not a model", "corpus-digest.txt": b"0"}
    with pytest.raises(UserError, match="damaged"):
        reopened(workspace, write_project(Project({"seed": "1"}, {"transformer": files})))
    assert workspace.address() == before and not workspace.editions
