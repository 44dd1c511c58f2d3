import os
import sys

import pytest
from streamlit.web import cli

import launch
from core import hub
from core.corpus import samples
from core.errors import UserError


@pytest.fixture
def command(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(launch, "load_the_app", lambda: None)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["tokentrail", *words])
        launch.main()

    return run


def test_flags_go_to_streamlit_and_the_hosts_settings_beat_the_local_ones(command, monkeypatch):
    calls = []
    monkeypatch.setattr(cli, "main", lambda words, prog_name: calls.append(words))
    os.environ["TOKENTRAIL_MAX_TEXT_MB"] = "5"
    command("--server.port", "8600")
    assert calls == [["run", str(launch.HERE / "app.py"), "--server.port", "8600"]]
    assert os.environ["STREAMLIT_SERVER_ADDRESS"] == "127.0.0.1"
    assert os.environ["TOKENTRAIL_MAX_TEXT_MB"] == "5"


def test_fetch_goes_on_after_a_failure_and_then_names_it(command, monkeypatch):
    def offline():
        raise UserError("The books are out of reach.")

    fetched = []
    monkeypatch.setattr(samples, "fetch_classics", offline)
    monkeypatch.setattr(hub, "fetch_models", lambda: fetched.append("models"))
    with pytest.raises(SystemExit, match="out of reach"):
        command("fetch")
    assert fetched == ["models"]


def test_files_before_the_flags_become_the_hosts_corpora(command, monkeypatch, tmp_path):
    calls = []
    monkeypatch.setattr(cli, "main", lambda words, prog_name: calls.append(words[2:]))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.txt").write_text("a b")
    command("book.txt", "--server.port", "8600")
    assert calls == [["--server.port", "8600"]]
    assert os.environ["TOKENTRAIL_CORPORA"] == str(tmp_path / "book.txt")
    with pytest.raises(SystemExit, match="no file or folder fecth"):
        command("fecth")
