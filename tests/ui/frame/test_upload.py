import asyncio
import tempfile
import threading
from pathlib import Path

import pytest
from starlette.requests import Request
from streamlit.testing.v1 import AppTest

from core.corpus import Upload, read_files
from core.errors import UserError
from core.memory.corpus import reading_bytes
from ui.frame import upload
from ui.frame.workspace import Workspace
from ui.jobs.client import Pending, QueueClient
from ui.jobs.queue import Queue
from ui.jobs.store import Store

TABLE = Upload(b"title,text\n" + b"Hot soup,The soup was very hot.\n" * 3000, "a.csv")


def visitor(store=None, patience=None):
    return Workspace(QueueClient(Queue(store or Store(10**8)), patience=patience))


def bring(workspace, *files):
    upload.begin(workspace, list(files))
    upload.finish(workspace)


def test_nothing_of_an_upload_stays_in_the_shared_cache():
    workspace = visitor(store := Store(10**8))
    bring(workspace, TABLE)
    assert workspace.corpus.text.startswith("The soup")
    for name in workspace.editions:
        workspace.keep(name, None)
    assert store.used < 100


def test_files_whose_reading_would_not_fit_are_refused_and_let_go():
    workspace = visitor(store := Store(reading_bytes([TABLE], 10**8) - 1))
    bring(workspace, Upload(b"It rains.", "small.txt"))
    with pytest.raises(UserError, match="MB of memory"):
        bring(workspace, TABLE)
    assert workspace.corpus.text == "It rains."
    assert store.used < 10_000


def test_a_refused_override_leaves_the_files_for_the_next():
    workspace = visitor()
    bring(workspace, TABLE)
    upload.begin_again(workspace, "a.csv", {"column": "missing"})
    with pytest.raises(UserError, match="no column"):
        upload.finish(workspace)
    upload.begin_again(workspace, "a.csv", {"column": "title"})
    upload.finish(workspace)
    assert workspace.corpus.text.startswith("Hot soup")


def test_stop_leaves_the_previous_corpus(monkeypatch):
    may_go = threading.Event()

    def held(*arguments, **options):
        may_go.wait(30)
        return read_files(*arguments, **options)

    monkeypatch.setattr(upload, "read_files", held)
    workspace = visitor(patience=0)
    with pytest.raises(Pending) as pending:
        bring(workspace, TABLE)
    workspace.stop(pending.value.job)
    may_go.set()
    pending.value.job.done.wait(30)
    with pytest.raises(UserError, match="You stopped"):
        upload.finish(workspace)
    assert workspace.upload is None and not upload.is_waiting(workspace)


@pytest.mark.parametrize(("data", "page"), [(b"It rains hard.", "Merges"), (bytes(9), "Home")])
def test_files_that_wait_when_the_visitor_leaves_home_are_taken_or_refused(monkeypatch, data, page):
    app = AppTest.from_file(Path(__file__).parents[3] / "app.py", default_timeout=120)
    workspace = app.session_state.workspace = visitor()
    upload.begin(workspace, [Upload(data, "mine.txt")])
    app.switch_page("pages/1_Merges.py").run()
    assert not app.exception and not upload.is_waiting(workspace)
    assert (workspace.corpus.name == "mine.txt") == (page == "Merges")
    assert ["binary" in error.value for error in app.error] == [True] * (page == "Home")


def test_the_web_server_holds_a_large_upload_in_memory_and_not_in_a_temporary_file(monkeypatch):
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'
    headers = [(b"content-type", b"multipart/form-data; boundary=x")]

    async def receive():
        return {"type": "http.request", "body": head + b"a" * 3_000_000 + b"\r\n--x--\r\n"}

    async def size_received():
        async with Request({"type": "http", "headers": headers}, receive).form() as form:
            return len(await form["file"].read())

    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("It went to disk."))
    assert asyncio.run(size_received()) == 3_000_000
