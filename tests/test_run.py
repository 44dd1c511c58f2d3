import sys

import pytest

import run


@pytest.fixture
def calls(monkeypatch, tmp_path):
    """What `run.py` would have had Python do, in a clone whose environment is missing."""
    made = []

    def create(command, **options):
        made.append("create")
        run.VENV.mkdir(exist_ok=True)
        run.PYTHON.touch()

    monkeypatch.setattr(run, "VENV", tmp_path / "env")
    monkeypatch.setattr(run, "PYTHON", tmp_path / "env/python")
    monkeypatch.setattr(run.subprocess, "check_call", create)
    monkeypatch.setattr(run, "python", lambda *words, **_: made.append(" ".join(words)) or 0)
    return made


def test_an_old_python_is_told_so_and_makes_nothing(calls, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 6))
    with pytest.raises(SystemExit, match=r"needs Python 3\.14 or later, and this is Python 3\.9"):
        run.main([])
    assert calls == []


def test_the_second_run_installs_nothing(calls):
    run.main(["test", "-q"])
    assert calls[0] == "create" and "-m pip install -r requirements-dev.txt" in calls
    assert calls[-2:] == ["-m ui.frame.warm_up", "-m pytest -q"]
    calls.clear()
    run.main(["test", "-q"])
    assert calls[1:] == ["-m pytest -q"]


def test_an_environment_of_an_old_python_is_made_again(calls, monkeypatch):
    run.main([])
    calls.clear()
    monkeypatch.setattr(run, "python", lambda *words, **_: int(words[0] == "-c"))
    run.main([])
    assert calls == ["create"]


def test_the_environment_takes_the_tested_python_if_it_is_installed(monkeypatch):
    monkeypatch.setattr(run.shutil, "which", {"python3.14": "/bin/python3.14"}.get)
    assert run.best_python() == "/bin/python3.14"
    monkeypatch.setattr(run.shutil, "which", {}.get)
    assert run.best_python() == sys.executable
