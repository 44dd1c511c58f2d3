"""Stop and Start again, on a page whose one job goes on until it is stopped or let go."""

import threading
from functools import partial
from types import SimpleNamespace

import pytest
from streamlit.testing.v1 import AppTest

from core.errors import Message
from core.progress import Progress
from ui.frame.workspace import Workspace
from ui.jobs.client import QueueClient
from ui.jobs.queue import Queue
from ui.jobs.store import Store

HAS_STARTED, MAY_END = threading.Event(), threading.Event()


def training(on_progress):
    while not MAY_END.wait(0.01):
        if on_progress(Progress(0.5)):
            return SimpleNamespace(stopped=True)
        HAS_STARTED.set()
    return SimpleNamespace(stopped=False)


def deaf_training():
    HAS_STARTED.set()
    MAY_END.wait(30)


def page():
    import streamlit as st

    from ui.frame import shell, waiting

    workspace = st.session_state.workspace
    workspace.start_run()
    with shell.guard():
        st.text("unfinished" if st.session_state.result().stopped else "finished")
    for job in workspace.shown_stopped:
        waiting.stopped_early(workspace, job)


@pytest.fixture
def running():
    def start(work):
        app = AppTest.from_function(page, default_timeout=60)
        client = QueueClient(Queue(Store(10**8)), patience=0)
        workspace = app.session_state.workspace = Workspace(client)
        app.session_state.result = partial(workspace.job, partial(work), label=Message("Training"))
        app.run()
        assert HAS_STARTED.wait(30)
        return app.run()

    HAS_STARTED.clear()
    MAY_END.clear()
    yield start
    MAY_END.set()


def result_of(app):
    for _ in range(3000):
        if app.run().text:
            return app.text[0].value
    raise AssertionError("The job never ended.")


def test_start_again_after_stop_runs_to_the_end(running):
    app = running(training)
    app.button[0].click().run()
    assert result_of(app) == "unfinished"
    assert app.button[0].label == "Start again"
    HAS_STARTED.clear()
    app.button[0].click().run()
    assert HAS_STARTED.wait(30)
    MAY_END.set()
    assert result_of(app) == "finished" and not app.button


def test_stop_is_not_offered_for_a_job_that_could_not_obey(running):
    app = running(deaf_training)
    assert app.get("progress") and not app.button
