import numpy as np
import pytest

from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.one_step import results, settings
from ui.one_step.python import snippet


def showing(view):
    workspace = Workspace()
    chosen = {settings.VIEW: view, SEED: 3, settings.RADIUS: 1, settings.TEXT: 'it\'s a "big" cat'}
    for setting, value in chosen.items():
        workspace.set(setting, value)
    return workspace


@pytest.mark.parametrize("view", ["step", "hundred", "negatives"])
def test_python_takes_the_steps_on_screen(run_python, view):
    copied, shown = run_python(snippet, showing(view)), results.runs(showing(view))
    assert [[step.loss for step in run.steps] for run in copied] == [
        [step.loss for step in run.steps] for run in shown
    ]


def test_python_gives_the_other_views(run_python):
    workspace = showing("onehot")
    assert np.array_equal(
        run_python(snippet, workspace).nearest(0), results.learning(workspace).nearest(0)
    )
    workspace = showing("fasttext")
    assert run_python(snippet, workspace).step.loss == results.pieces(workspace).step.loss
    workspace = showing("growth")
    copied, shown = run_python(snippet, workspace), results.growth(workspace)
    assert np.array_equal(copied.distinct_ngrams, shown.distinct_ngrams)
