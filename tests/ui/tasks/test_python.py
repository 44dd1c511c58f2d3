from functools import partial

import pytest

from core import hub
from core.corpus import Upload
from core.corpus.samples import FOLDER
from core.tasks.translation import SentenceTranslator, translate
from ui.frame.workspace import Workspace
from ui.tasks import bring, encoders, python, writers


@pytest.fixture
def copied(run_python, corpus_vectors):
    return partial(run_python, partial(python.snippet, corpus_vectors))


def opened(link):
    workspace = Workspace()
    workspace.read_address(dict(pair.split("=") for pair in link.split("&")))
    assert not workspace.notices
    return workspace


@pytest.mark.parametrize(
    "link",
    [
        'seed=3&task-sentence=It\'s a "fine" hat',
        "lang=zh&task=regression&task-features=vectors&vec_epochs=2",
        "task-table=zh&task-classes=3&task-features=vectors",
        "task-table=own",
    ],
)
def test_the_code_trains_the_head_on_screen(link, copied, training, monkeypatch):
    workspace = opened(link)
    if "own" in link:
        monkeypatch.chdir(FOLDER)
        bring.begin(workspace, Upload((FOLDER / "reviews_zh.csv").read_bytes(), "reviews_zh.csv"))
        bring.finish(workspace)
    run, (evaluation, explanation) = training(workspace), copied(workspace)
    assert evaluation.curve == run.evaluation().curve
    assert (explanation.pushes == run.explanation(run.sentence).pushes).all()


@pytest.mark.parametrize("model", ["table", "words", "bpe&prompt=The kin"])
def test_the_code_writes_the_continuation_on_screen(model, copied):
    workspace = opened(f"task=language&model={model}")
    ours, shown = copied(workspace), writers.continuation(workspace)
    assert (ours.text, ours.first_choices) == (shown.text, shown.first_choices)


@pytest.mark.pretrained
def test_the_code_runs_the_pretrained_models_on_screen(copied):
    workspace = opened("task=regression&task-passage=Wasps make paper.")
    result, loaded = copied(workspace), hub.load(hub.find("regression"))
    boxes, work, _ = encoders.TASKS["regression"]
    assert result.score == work(loaded, *map(workspace.get, boxes)).score
    workspace = opened("task=translation&task-target=French&translation-width=2")
    result, loaded = copied(workspace), hub.load(hub.find("translation"))
    shown = translate(SentenceTranslator(loaded, "I would like a cup of tea.", "French"), width=2)
    assert (result.writing.text, result.search.beam.width) == (shown.writing.text, 2)
