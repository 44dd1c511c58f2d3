"""Stop is offered for every job that takes `on_progress`, so every such job must obey it."""

from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from core.errors import UserError
from ui.frame import registry
from ui.frame.pages import PAGES
from ui.frame.workspace import Workspace
from ui.jobs.client import QueueClient
from ui.jobs.job import Job
from ui.jobs.queue import Queue
from ui.jobs.store import Store

pytestmark = pytest.mark.slow

VIEWS = {  # by page, the key of its row of sub-views
    "merges": "merges",
    "encoding": "encoding",
    "one_step": "mechanism",
    "embeddings": "vectors",
    "language_model": "lm_view",
    "search": "search",
    "sampling": "sampling",
    "tasks": "task",
}
QUICK = {"sample": "tales-en", "lm_steps": "20", "lm_layers": "1", "vec_epochs": "3"}


def obeys(call):
    """An unfinished result must say so, or it would be cached for everyone as a finished one."""
    done = []
    try:
        result = call(on_progress=lambda progress: done.append(progress.fraction) or True)
    except UserError:
        return bool(done)
    return bool(done) and (done[0] >= 1 or getattr(result, "stopped", False))


@pytest.mark.parametrize("page", VIEWS)
def test_each_job_of_each_view_stops_when_it_is_first_asked_to(page, monkeypatch):
    verdicts, run = [], Job.run

    def stop_then_run(job, on_progress):
        if job.can_stop:
            verdicts.append((job.call.func.__qualname__, obeys(job.call)))
        return run(job, on_progress)

    monkeypatch.setattr(Job, "run", stop_then_run)
    app = AppTest.from_file(Path(__file__).parents[2] / "app.py", default_timeout=600)
    workspace = app.session_state.workspace = Workspace(QueueClient(Queue(Store(10**10))))
    workspace.read_address(QUICK)
    app.switch_page(PAGES[page].script)
    views = registry.SETTINGS[VIEWS[page]]
    for view in list(views.options)[: 1 if page == "tasks" else None]:  # the others download
        workspace.set(views, view)
        assert not app.run().exception, view
    assert verdicts
    assert [name for name, obeyed in verdicts if not obeyed] == []
