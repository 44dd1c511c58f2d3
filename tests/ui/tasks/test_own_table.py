import pickle

import pytest

from core.corpus import Upload
from core.errors import UserError
from ui.frame.parts import PARTS
from ui.frame.work import SERVER
from ui.frame.workspace import Workspace
from ui.tasks import bring, settings


def table(marker):
    rows = [
        f"{row},shop,The {marker} number {row} was {mood} today.,{mood},{row % 2 * 4 + 1}"
        for row, mood in enumerate(["grim", "fine"] * 12)
    ]
    return Upload("\n".join([f"id,site,{marker},mood,points", *rows]).encode(), f"{marker}.csv")


def upload(workspace, file):
    bring.begin(workspace, file)
    assert bring.finish(workspace)
    return workspace


def test_the_columns_are_found_past_an_id_and_a_constant(training):
    workspace = upload(Workspace(), table("soup"))
    run = training(workspace)
    assert (run.text_column, run.label_column, run.evaluation().score) == ("soup", "mood", 1)
    workspace.set(settings.TASK, "regression")
    assert training(workspace).label_column == "points"
    workspace.set(settings.NUMBER_COLUMN, 1)
    with pytest.raises(UserError, match="only number the rows"):
        training(workspace).evaluation()


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0", b"text\nOnly one column.\n", b""])
def test_a_refused_file_changes_nothing(training, data):
    workspace = upload(Workspace(), table("soup"))
    with pytest.raises(UserError):
        upload(workspace, Upload(data, "other.csv"))
    assert training(workspace).text_column == "soup" and not bring.finish(workspace)


def test_a_link_holds_no_word_of_the_table_and_asks_for_the_file(training):
    workspace = upload(Workspace(), table("quokka"))
    workspace.set(settings.CLASS_COLUMN, 5)
    training(workspace).use_sentence("The quokka was fine.")
    assert "quokka" not in str(workspace.address())
    other = Workspace()
    other.read_address(workspace.address())
    with pytest.raises(UserError, match="not here"):
        training(other).evaluation()
    assert training(upload(other, table("quokka"))).label_column == "points"
    assert training(upload(other, table("soup"))).label_column == "mood"


def test_run_a_keeps_its_table_until_it_is_unpinned(training):
    workspace = upload(Workspace(), table("soup"))
    workspace.pin()
    run = training(upload(upload(workspace, table("tea")), table("cake")))
    bring.release_unpinned(workspace)
    assert (run.pinned.text_column, run.text_column) == ("soup", "cake")
    workspace.unpin()
    bring.release_unpinned(workspace)
    assert "pinned table" not in workspace.editions


def test_the_table_and_its_sentence_come_back_from_their_parts(training):
    workspace, other = upload(Workspace(), table("soup")), Workspace()
    training(workspace).use_sentence("A fine soup.")
    other.read_address(workspace.address())
    for name in workspace.editions:
        other.keep(name, PARTS[name].read(PARTS[name].write(workspace.kept(name))))
    assert (training(other).text_column, training(other).sentence) == ("soup", "A fine soup.")


def test_all_that_came_from_the_table_is_forgotten_with_it(training):
    def holders():
        results = [result for result, _ in list(SERVER.store._results.values())]
        ours = (it for it in results if type(it).__module__.startswith("core.") or type(it) is str)
        return [
            type(it) for it in ours if type(it).__name__ in kinds and b"wombat" in pickle.dumps(it)
        ]

    kinds = {"Table", "Split", "Evaluation", "Embeddings", "str"}
    workspace = upload(Workspace(), table("wombat"))
    workspace.set(settings.VECTORS_FROM, "table")
    run = training(workspace)
    run.explanation(run.sentence), run.evaluation("vectors")
    assert {it.__name__ for it in holders()} == kinds
    workspace.forget()
    assert holders() == [] and not workspace.editions


@pytest.mark.parametrize("link", [{"task-run": "1"}, {"task-review": "Dull."}])
def test_a_link_to_a_pretrained_model_opens_on_it(link):
    workspace = Workspace()
    assert settings.is_trained(workspace)
    workspace.read_address(link)
    assert not settings.is_trained(workspace)
