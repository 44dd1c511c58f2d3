"""A workspace as a project file, and what else may be dropped on Home."""

from pathlib import Path

import pytest
from tokenizers import Tokenizer, models

from core.corpus import Corpus, Upload
from core.errors import UserError
from core.pictures.report import Entry, Report
from core.project import Project, read_project, write_project
from ui.embeddings import bring as vectors
from ui.encoding import bring as tokenizer
from ui.frame import parts, report_entries
from ui.frame.lessons import apply_card
from ui.frame.settings import CARD, SEED
from ui.frame.workspace import Workspace
from ui.home import brought, project
from ui.jobs.client import QueueClient
from ui.jobs.queue import Queue
from ui.jobs.store import Store
from ui.shared.corpus import word_list
from ui.shared.settings import SENTENCE, WORD_LIST
from ui.shared.transformer import results as neural
from ui.tasks import bring as table

DIARY = Corpus("The zebra met a quokka at noon. Then they both went home.\n" * 60, "diary.txt")
OTHER = Corpus("国王住在宫殿里。他每天都到花园里散步。\n" * 60, "国王.txt")
SCORE = Entry("Guess", ("Score: 3 of 4 right",), note="My first try")
VECTORS = Upload(b"3 2\nking 1.0 0.5\nqueen 0.9 0.6\nsoup -1.0 0.1\n", "mine.vec")
TOKENIZER = Upload(
    Tokenizer(models.BPE({"a": 0, "b": 1, "ab": 2}, [("a", "b")])).to_str().encode(),
    "tokenizer.json",
)


def on_a_new_server(budget=10**9):
    return Workspace(QueueClient(Queue(Store(budget))))


def opened(data, workspace=None):
    workspace = workspace or on_a_new_server()
    brought.take(workspace, [Upload(data, "saved.tokentrail")])
    return workspace


def at_work():
    workspace = on_a_new_server()
    workspace.use_upload(OTHER)
    workspace.set(SENTENCE, "国王散步")
    workspace.pin()
    workspace.use_upload(DIARY)
    workspace.read_address({"seed": "7", "text": "my zebra", "word_list": "at noon"})
    report_entries.keep(workspace, Report((SCORE,)))
    return workspace


def all_of(workspace):
    return workspace.state, workspace.editions


def test_a_project_holds_both_texts_the_settings_the_word_list_and_the_report():
    again = opened(project.save(at_work()))
    assert (again.corpus, again.pinned.corpus) == (DIARY, OTHER)
    assert (again.get(SEED), again.get(SENTENCE), word_list(again)) == (7, "my zebra", ["at noon"])
    assert (again.pinned.get(SEED), again.pinned.get(SENTENCE)) == (0, "国王散步")
    assert report_entries.current(again).entries == (SCORE,)
    assert again.notices == []


def test_the_version_1_file_opens_with_no_training(monkeypatch):
    """Never write this file anew: it stands for the projects that people have saved."""
    monkeypatch.delattr("core.lm.transformer.model.train_transformer")
    workspace = opened(Path(__file__).with_name("version-1.tokentrail").read_bytes())
    assert (workspace.corpus, workspace.pinned.corpus) == (DIARY, OTHER)
    assert (workspace.get(SEED), workspace.get(WORD_LIST)) == (7, "at noon")
    assert report_entries.current(workspace).entries == (SCORE,)
    assert workspace.notices == []
    as_saved = [-7.973, -7.058, -7.524]  # what the model predicted before it was saved
    predicted = neural.transformer(workspace).log_probs([[5]])[0, :3]
    assert predicted == pytest.approx(as_saved, abs=0.01)


def test_a_project_saved_during_a_card_holds_the_visitors_own_work():
    workspace = at_work()
    apply_card(workspace, "merges.hug")
    again = opened(project.save(workspace))
    assert (again.corpus, again.get(SEED), again.get(CARD)) == (DIARY, 7, "")


def test_opening_keeps_the_entries_of_a_report_that_was_not_saved():
    workspace, unsaved = on_a_new_server(), Entry("Guess", ("Score: 4 of 4 right",))
    report_entries.keep(workspace, Report((unsaved, SCORE)))
    opened(project.save(at_work()), workspace)
    assert report_entries.current(workspace).entries == (SCORE, unsaved)


def test_a_project_on_a_sample_leaves_the_visitors_text_at_hand():
    workspace = opened(project.save(on_a_new_server()), at_work())
    assert workspace.corpus.sample == "en"
    workspace.use_own_text()
    assert (workspace.corpus, workspace.get(SENTENCE)) == (DIARY, "my zebra")


def test_damage_to_any_file_of_a_project_is_refused_and_changes_nothing():
    source = at_work()
    brought.take(source, [VECTORS])
    brought.take(source, [TOKENIZER])
    saved = read_project(project.save(source), "saved", max_bytes=10**6)
    workspace = at_work()
    before = all_of(workspace)
    for folder, files in saved.parts.items():
        for name, data in files.items():
            for damaged in b"", data[: len(data) // 2], b"[]", b"{}":
                parts = {**saved.parts, folder: {**files, name: damaged}}
                with pytest.raises(UserError):
                    opened(write_project(Project(saved.settings, parts)), workspace)
                assert all_of(workspace) == before, (folder, name)
    with pytest.raises(UserError, match="damaged"):
        opened(write_project(Project(saved.settings)), workspace)


def test_a_project_that_the_memory_cannot_hold_changes_nothing():
    large = on_a_new_server()
    large.use_upload(Corpus(DIARY.text * 100, "long.txt"))
    workspace = on_a_new_server(budget=200_000)
    workspace.use_upload(OTHER)
    before = all_of(workspace)
    with pytest.raises(UserError, match="MB of memory"):
        opened(project.save(large), workspace)
    assert all_of(workspace) == before


def test_vectors_and_a_tokenizer_are_not_read_as_prose_and_travel_in_a_project():
    workspace = at_work()
    brought.take(workspace, [VECTORS])
    brought.take(workspace, [TOKENIZER])
    for each in workspace, opened(project.save(workspace)):
        assert each.corpus == DIARY
        assert vectors.vectors(each).nearest("king", k=1)[0][0] == "queen"
        assert tokenizer.brought(each).tokenizer.encode("aba").ids == [2, 0]


def test_forgetting_on_a_sample_leaves_no_name_of_what_was_brought():
    workspace = on_a_new_server()
    brought.take(workspace, [VECTORS])
    table.begin(workspace, Upload(b"text,label\nIt was good.,yes\nIt was bad.,no\n", "a.csv"))
    table.finish(workspace)
    workspace.pin()
    parts.forget(workspace)
    assert not workspace.address().keys() & {"vec_file", "task-table", "task-file", "pinned"}
    assert workspace.editions == {}
