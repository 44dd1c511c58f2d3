"""A host's own files as samples."""

import pytest

from core.corpus import samples
from core.corpus.samples import add_course, load_sample
from core.errors import UserError

CHINESE = "从前有一个国王，他住在美丽的宫殿里。每天早上，他都到花园里散步。" * 20


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(samples, "SAMPLES", dict(samples.SAMPLES))
    (tmp_path / "grades.txt").write_text("These marks are private.")
    (folder := tmp_path / "course").mkdir()
    (folder / "week 1").mkdir()
    (folder / "week 1/国王.txt").write_bytes(CHINESE.encode("gbk"))
    (folder / "rain.txt").write_text("It rains. It pours.")
    (folder / ".notes.txt").write_text("A hidden file.")
    (folder / "shortcut.txt").symlink_to(tmp_path / "grades.txt")
    return folder


def course():
    return [code for code in samples.SAMPLES if code.startswith("course/")]


def test_a_folders_files_are_read_as_uploads_are_but_not_hidden_ones_or_links_out(folder):
    add_course([folder, folder / "rain.txt"])
    assert course() == ["course/rain.txt", "course/week 1/国王.txt"]
    corpus = load_sample("course/week 1/国王.txt")
    assert (corpus.text, corpus.sample) == (CHINESE, "course/week 1/国王.txt")


def test_a_code_is_never_a_path(folder):
    add_course([folder])
    for code in "course/../grades.txt", "course/shortcut.txt", str(folder / "rain.txt"):
        with pytest.raises(UserError, match="no sample called"):
            load_sample(code)


def test_two_files_of_one_name_are_both_offered(folder):
    (folder.parent / "rain.txt").write_text("It is dry.")
    add_course([folder / "rain.txt", folder.parent / "rain.txt"])
    assert [load_sample(code).text for code in course()] == ["It rains. It pours.", "It is dry."]


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_file_that_has_gone_is_named_without_the_servers_path(folder, is_replaced):
    add_course([folder])
    (folder / "rain.txt").unlink()
    if is_replaced:
        (folder / "rain.txt").symlink_to(folder.parent / "grades.txt")
    with pytest.raises(UserError, match=r"cannot open rain\.txt\."):
        load_sample("course/rain.txt")
