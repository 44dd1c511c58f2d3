"""Ties a browser tab to the queue, for as long as its connection lasts or may come back."""

import threading
from functools import partial

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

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


def _close(server: runtime.Runtime, session: str) -> None:
    """Streamlit would drop a closed tab's state and files only once other tabs come and go."""
    server.media_file_mgr.clear_session_refs(session)
    for _ in range(2):  # the first sweep only marks a download
        server.media_file_mgr.remove_orphaned_files()
    server.clear_user_info_for_session(session)  # its one thread-safe way to close a session


def _housekeeper(queue: Queue) -> Housekeeper:
    with _lock:
        if queue not in _housekeepers:
            _housekeepers[queue] = Housekeeper(queue)
            _housekeepers[queue].start()
        return _housekeepers[queue]
