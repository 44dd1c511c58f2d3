import sys

import pytest

import core.library
import ui.trail  # noqa: F401 - sets up the process as the app does, and enters every page


def pytest_collection_modifyitems(items):
    """Browser tests go last: Playwright keeps an event loop running, and no other can start."""
    items.sort(key=lambda item: item.path.parent.name == "browser")


@pytest.fixture
def run_python(monkeypatch):
    """`run_python(snippet, workspace)` runs a page's "Copy as Python", and returns its `result`."""
    monkeypatch.setitem(sys.modules, "tokentrail", core.library)

    def run(snippet, workspace):
        from ui.frame.python_code import program

        names = {}
        exec(program(snippet, workspace).replace("from tokentrail.core", "from core"), names)
        return names["result"]

    return run
