"""The lines before a page's own must give back the very text that the page works on."""

from pathlib import Path

import pytest

from core.corpus import Upload, read_pasted
from core.corpus.samples import SAMPLES, Sample
from core.errors import Message
from ui.frame import python_code, upload
from ui.frame.workspace import Workspace
from ui.shared.corpus import words, words_code
from ui.shared.settings import WORD_LIST

CHINESE = "从前有一个国王，他住在美丽的宫殿里。每天早上，他都到花园里散步。\n" * 40
TABLE = "title;text\r\nCrème soup;The soup was very hot.\r\nCold tea;The tea was too cold.\r\n"


def the_text(workspace):
    return "result = text"


def with_files(*files):
    workspace = Workspace()
    for file in files:
        Path(file.name).write_bytes(file.data)
    upload.begin(workspace, list(files))
    upload.finish(workspace)
    return workspace


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "files",
    [
        [Upload(CHINESE.encode("gb18030"), "国王's book.txt")],
        [Upload(CHINESE.encode("utf-16"), "king.txt")],
        [Upload(TABLE.encode(), "a.csv")],
        [Upload(TABLE.encode(), "a.csv", encoding="cp1252", column="title")],
        [Upload(b"", "empty.txt"), Upload(b"One", "b.txt"), Upload(TABLE.encode(), "c.csv")],
    ],
    ids=["detected", "utf-16", "table", "options", "several"],
)
def test_uploads_are_read_as_the_page_read_them(run_python, files):
    workspace = with_files(*files)
    assert run_python(the_text, workspace) == workspace.corpus.text


def test_a_short_pasted_text_stands_in_the_code(run_python):
    workspace = Workspace()
    workspace.use_upload(read_pasted('She said """no""" \\n to {him}.\n你好', "Pasted text"))
    assert run_python(the_text, workspace) == 'She said """no""" \\n to {him}.\n你好'


def test_a_long_pasted_text_is_read_from_the_file_that_the_dialog_saves(run_python):
    workspace = Workspace()
    workspace.use_upload(read_pasted(CHINESE, "Pasted text"))
    Path(python_code.SAVED_TEXT).write_bytes(workspace.corpus.text.encode())
    assert "国王" not in python_code.program(the_text, workspace)
    assert run_python(the_text, workspace) == workspace.corpus.text


def test_a_course_text_is_read_by_its_name_and_the_servers_path_is_not_shown(
    run_python, tmp_path, monkeypatch
):
    (tmp_path / "king.txt").write_bytes(CHINESE.encode("gbk"))
    sample = Sample(Message("Corpus"), Message("Corpus"), path=tmp_path / "king.txt")
    monkeypatch.setitem(SAMPLES, "course/king.txt", sample)
    workspace = Workspace()
    workspace.use_sample("course/king.txt")
    assert tmp_path.name not in python_code.program(the_text, workspace)
    assert run_python(the_text, workspace).strip() == CHINESE.strip()


def test_the_word_list_is_in_the_code(run_python):
    workspace = with_files(Upload(CHINESE.encode(), "king.txt"))
    workspace.set(WORD_LIST, "花园里散步")
    result = run_python(lambda it: f"result = {words_code(it)}", workspace)
    assert "花园里散步" in result.vocabulary
    assert list(result.ids) == list(words(workspace).ids)
