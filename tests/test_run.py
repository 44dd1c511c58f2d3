import sys

import pytest

import run


@pytest.fixture
def calls(monkeypatch, tmp_path):
    """What `run.py` would have had Python do, in a clone whose environment is missing."""
    made = []

    def create(folder, **options):
        made.append("create")
        folder.mkdir(exist_ok=True)
        run.PYTHON.touch()

    monkeypatch.setattr(run, "VENV", tmp_path / "env")
    monkeypatch.setattr(run, "PYTHON", tmp_path / "env/python")
    monkeypatch.setattr(run.venv, "create", create)
    monkeypatch.setattr(run, "python", lambda *words, **_: made.append(" ".join(words)) or 0)
    return made


def test_an_old_python_is_told_so_and_makes_nothing(calls, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 6))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or later, and this is Python 3\.9"):
        run.main([])
    assert calls == []


def test_the_second_run_installs_nothing(calls):
    run.main(["test", "-q"])
    assert calls[0] == "create" and "-m pip install -r requirements-dev.txt" in calls
    calls.clear()
    run.main(["test", "-q"])
    assert calls[-1] == "-m pytest -q" and not any("pip" in call for call in calls)


def test_an_environment_of_an_old_python_is_made_again(calls, monkeypatch):
    run.main([])
    calls.clear()
    monkeypatch.setattr(run, "python", lambda *words, **_: int(words[0] == "-c"))
    run.main([])
    assert calls == ["create"]
