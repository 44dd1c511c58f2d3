import sys

import pytest

from core.errors import UserError
from ui.frame.workspace import Workspace
from ui.jobs.client import QueueClient
from ui.jobs.queue import Queue
from ui.jobs.store import Store
from ui.one_step import results


def test_a_small_server_refuses_to_load_torch_and_names_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "torch", raising=False)
    store = Store(600_000_000)
    store.measure(process_bytes=280_000_000)
    with pytest.raises(UserError, match="runs on PyTorch"):
        results.pieces(Workspace(QueueClient(Queue(store))))
