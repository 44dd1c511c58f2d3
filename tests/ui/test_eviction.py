"""An evicted result must really go: Streamlit keeps fragments and callbacks for each open page."""

import gc
import weakref
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from core.corpus import Corpus
from ui import trail  # noqa: F401 - enters every page's settings
from ui.frame.pages import PAGES
from ui.frame.registry import SETTINGS
from ui.frame.workspace import Workspace
from ui.jobs.client import QueueClient
from ui.jobs.queue import Queue
from ui.jobs.store import Store

LARGE = 200_000  # bytes


@pytest.mark.parametrize(
    ("page", "tabs"),
    [("merges", "merges"), ("embeddings", "vectors"), ("search", "search"), ("home", "counts")],
)
def test_no_view_of_the_main_road_keeps_an_evicted_result_alive(page, tabs):
    store = Store(10**9)
    workspace = Workspace(QueueClient(Queue(store)))
    workspace.read_address({"vec_epochs": "1", "map": "pca"})
    app = AppTest.from_file(Path(__file__).parents[2] / "app.py", default_timeout=120)
    app.session_state.workspace = workspace
    app.run().switch_page(PAGES[page].script)
    results = []
    for view in SETTINGS[tabs].options:
        workspace.set(SETTINGS[tabs], view)
        assert not app.run().exception
        results += [
            weakref.ref(result)
            for result, size in store._results.values()
            if size > LARGE and not isinstance(result, Corpus | tuple | list | bytes | str)
        ]
        store.insist("everything", store.budget - store._kept_bytes())
        store.release("everything")
        gc.collect()
        assert [type(result()).__name__ for result in results if result()] == [], view
    assert results
