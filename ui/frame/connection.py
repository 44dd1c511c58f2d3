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
    # Streamlit drops a closed tab's state and files only when another tab closes. This is its one
    # thread-safe way to close such a session.
    _housekeeper(queue).watch(client, partial(server.clear_user_info_for_session, session))
    return client


def _housekeeper(queue: Queue) -> Housekeeper:
    with _lock:
        if queue not in _housekeepers:
            _housekeepers[queue] = Housekeeper(queue)
            _housekeepers[queue].start()
        return _housekeepers[queue]
