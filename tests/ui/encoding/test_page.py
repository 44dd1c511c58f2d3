import pytest
from tokenizers import Tokenizer

from core.bpe import train_bpe
from core.corpus import Upload
from core.errors import UserError
from ui.encoding import bring, compare, judge, rivals, settings
from ui.encoding.python import snippet
from ui.encoding.settings import LINES, RULES, RULES_TEXT, SOURCE, TEXTS, VIEW
from ui.encoding.steps import tokenizer_and_text
from ui.frame.parts import PARTS
from ui.frame.settings import SAMPLE
from ui.frame.workspace import Workspace
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer.settings import UNIT, VOCABULARY

SAVED = train_bpe("the king and the queen " * 9, unit="byte").to_json()
FILE = Upload(SAVED.encode(), "mine.json")


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """Off the defaults, with no pretrained tokenizer, beside the files that it is given."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / FILE.name).write_bytes(FILE.data)
    workspace = Workspace()
    values = {SAMPLE: "tales-en", UNIT: "byte", VOCABULARY: 400, SENTENCE: 'a "king\'s" 龘'}
    for setting, value in (values | dict.fromkeys(settings.SWITCHES.values(), False)).items():
        workspace.set(setting, value)
    return workspace


def test_a_tokenizer_is_told_from_a_json_corpus():
    assert bring.claims([FILE]) and bring.claims([Upload(b"damaged", "tokenizer.json")])
    assert not bring.claims([Upload(b'[{"text": "model vocab"}]', "reviews.json")])


def test_a_brought_tokenizer_joins_compare_with_its_own_ids(workspace):
    bring.take(workspace, [FILE])
    workspace.set(LINES, "the queen\nand the king")
    with pytest.raises(UserError):
        bring.take(workspace, [Upload(b"{", "tokenizer.json")])
    (cut,) = dict(compare.rows(workspace, rivals.brought(workspace)))["mine.json"]
    assert list(cut.ids) == Tokenizer.from_str(SAVED).encode("the queen\nand the king").ids
    assert workspace.get(VIEW) == "compare"


@pytest.mark.parametrize("values", [{}, {SOURCE: "typed", RULES: "(a,a)", RULES_TEXT: "aaa"}])
def test_python_gives_the_ids_of_the_last_step(run_python, workspace, values):
    for setting, value in values.items():
        workspace.set(setting, value)
    tokenizer, text = tokenizer_and_text(workspace)
    assert run_python(snippet, workspace) == tokenizer.encode(text)


def test_python_gives_compares_rows(run_python, workspace):
    bring.take(workspace, [FILE])
    rows = {str(name): cuts for name, cuts in compare.rows(workspace, rivals.brought(workspace))}
    assert run_python(snippet, workspace) == rows


@pytest.mark.parametrize("second", [None, "Quite another text about the king. " * 9])
def test_python_gives_the_whole_texts_scores(run_python, workspace, tmp_path, second):
    bring.take(workspace, [FILE])
    workspace.set(TEXTS, "whole")
    if second:
        (tmp_path / "other.txt").write_text(second)
        bring.use_second_file(workspace, Upload(second.encode(), "other.txt"))
    growth, rows = judge.results(workspace, rivals.brought(workspace))
    assert run_python(snippet, workspace) == {str(row.name): row.score for row in rows}
    assert (growth.characters < 400) == bool(second)


def test_the_tokenizer_and_the_second_file_come_back_from_their_stored_parts(workspace):
    bring.take(workspace, [FILE])
    bring.use_second_file(workspace, Upload("另一篇文章。".encode("gb18030") * 20, "other.txt"))
    _, before = judge.results(workspace, rivals.brought(workspace))
    for name in (bring.KEPT, bring.SECOND_FILE):
        stored = PARTS[name].write(workspace.kept(name))
        workspace.keep(name, PARTS[name].read(stored))
    assert judge.results(workspace, rivals.brought(workspace))[1] == before
    assert before[0].score.characters == 120
