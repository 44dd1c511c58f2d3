"""Ties a browser tab to the queue, for as long as its connection lasts or may come back."""

import asyncio
import threading
from functools import partial
from typing import cast

from streamlit import runtime
from streamlit.proto.AutoRerun_pb2 import AutoRerun
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from streamlit.runtime.session_manager import SessionClient

from ui.jobs.client import QueueClient
from ui.jobs.housekeeping import Housekeeper
from ui.jobs.queue import Queue
from ui.jobs.visitor import Visitor

# A job that ends within this many seconds never shows a progress bar.
PATIENCE = 0.6

_housekeepers: dict[Queue, Housekeeper] = {}
_lock = threading.Lock()


def new_client(queue: Queue) -> QueueClient:
    """The client of the tab whose page is running."""
    context = get_script_run_ctx()
    server = runtime.get_instance() if runtime.exists() else None
    if context is None or type(server) is not runtime.Runtime:  # AppTest has no connections
        return QueueClient(queue, patience=PATIENCE)
    session = context.session_id
    client = QueueClient(queue, Visitor(partial(server.is_active_session, session)), PATIENCE)
    _housekeeper(queue).watch(client, partial(_close, server, session))
    return client


def end_with_connection() -> None:
    """This tab's session goes as soon as its page is left or reloaded, with no time to resume."""
    if (context := get_script_run_ctx()) is not None and runtime.exists():
        runtime.get_instance().clear_user_info_for_session(context.session_id)


def poll_again(seconds: float) -> None:
    """Inside a fragment with `run_every`, repeat that order. A browser that has it ignores this.

    Streamlit gives it once, in the page's run. If a late poll arrives just as that run ends, the
    run's unsent messages are dropped, and the page would wait for ever.
    """
    context = get_script_run_ctx()
    if context is not None and context.fragment_ids_this_run:
        order = AutoRerun(interval=seconds, fragment_id=ThreadState.get().fragment_id or "")
        context.enqueue(ForwardMsg(auto_rerun=order))


def _close(server: runtime.Runtime, session: str) -> None:
    """Streamlit would drop a closed tab's state and files only once other tabs come and go."""
    server.media_file_mgr.clear_session_refs(session)
    for _ in range(2):  # the first sweep only marks a download
        server.media_file_mgr.remove_orphaned_files()
    server.clear_user_info_for_session(session)  # its one thread-safe way to close a session
    loop = cast(asyncio.Future[None], server.stopped).get_loop()
    asyncio.run_coroutine_threadsafe(_serve_an_empty_session(server), loop)


class _NoBrowser(SessionClient):
    def __init__(self) -> None:
        self.answered = asyncio.Event()

    def write_forward_msg(self, msg: ForwardMsg) -> None:
        self.answered.set()


async def _serve_an_empty_session(server: runtime.Runtime) -> None:
    """Streamlit's main loop refers to the last session that it served, until it serves another."""
    browser = _NoBrowser()
    session = server.connect_session(browser, {})
    server.handle_backmsg(session, BackMsg(app_heartbeat=True))
    await browser.answered.wait()
    server.close_session(session)


def _housekeeper(queue: Queue) -> Housekeeper:
    with _lock:
        if queue not in _housekeepers:
            _housekeepers[queue] = Housekeeper(queue)
            _housekeepers[queue].start()
        return _housekeepers[queue]
