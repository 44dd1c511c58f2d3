import pytest

from ui.frame import warm_up
from ui.frame.lessons import apply_card
from ui.frame.settings import LANGUAGE
from ui.frame.workspace import Workspace


@pytest.fixture(autouse=True)
def no_warm_up(monkeypatch):
    monkeypatch.setattr(warm_up, "start_thread", lambda: None)
    monkeypatch.setattr(warm_up, "watch_the_cache", lambda: None)


@pytest.fixture(params=["en", "zh"])
def try_card(request):
    """`try_card("merges.hug")` gives the workspace that the card sets up, in each language."""

    def workspace_of(name):
        workspace = Workspace()
        workspace.set(LANGUAGE, request.param)
        apply_card(workspace, name)
        return workspace

    return workspace_of
