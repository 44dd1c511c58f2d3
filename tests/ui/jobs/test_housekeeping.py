import threading
from functools import partial

import pytest

from core.corpus import Corpus
from core.errors import Message
from core.progress import Progress
from ui.jobs import housekeeping
from ui.jobs.client import Pending, QueueClient
from ui.jobs.queue import Queue
from ui.jobs.store import Store
from ui.jobs.visitor import Visitor

BOOK, OTHER_BOOK = Corpus("It rains.", "a.txt"), Corpus("It snows.", "a.txt")


class Tab:
    def __init__(self, server, upload=None):
        self.open, self.closed = True, False
        self.client = QueueClient(server.queue, Visitor(lambda: self.open), patience=0)
        server.housekeeper.watch(self.client, partial(setattr, self, "closed", True))
        self.client.keep("upload", upload)

    def compute(self, key):
        return self.client.compute(key, partial(str.upper, key))

    def train(self, gate):
        with pytest.raises(Pending) as pending:
            self.client.result("model", partial(train, gate), 0, Message("Working"), None)
        return pending.value.job


def train(gate, on_progress):
    while not gate.wait(0.002) and not on_progress(Progress(0.5)):
        pass
    return "weights"


class Server:
    def __init__(self):
        self.queue = Queue(Store(10**8))
        self.housekeeper = housekeeping.Housekeeper(self.queue)

    def holds(self, key):
        try:
            return self.queue.store.get(key) is not None
        except KeyError:
            return False


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(housekeeping, "GRACE_SECONDS", 0)
    return Server()


def test_a_closed_tab_keeps_everything_during_the_grace_period():
    server = Server()
    tab = Tab(server, BOOK)
    tab.compute("tokens")
    tab.open = False
    server.housekeeper.remove_departed()
    assert server.holds("tokens") and tab.client.kept("upload") is BOOK and not tab.closed


def test_an_upload_its_results_its_job_and_its_session_go_with_the_visitor(server):
    tab = Tab(server, BOOK)
    tab.compute("tokens")
    job = tab.train(threading.Event())
    tab.open = False
    server.housekeeper.remove_departed()
    assert job.done.wait(30) and tab.closed
    assert server.queue.store.used == 0


@pytest.mark.parametrize("restored", [BOOK, OTHER_BOOK, None])
def test_after_a_reload_the_work_passes_to_the_same_text_only(server, restored):
    before, gate = Tab(server, BOOK), threading.Event()
    before.compute("tokens")
    job = before.train(gate)
    before.open = False
    after = Tab(server, restored)
    server.housekeeper.remove_departed()
    assert server.holds("tokens") == (restored is BOOK) != job.stopping
    gate.set()
    assert job.done.wait(30)
    assert server.holds("model") == (restored is BOOK)
    after.client.forget()
    assert server.queue.store.used == 0


def test_forgetting_reaches_back_past_a_reload_and_spares_what_others_asked_for(server):
    before, classmate = Tab(server, BOOK), Tab(server, BOOK)
    before.compute("my sentence")
    before.open = False
    after = Tab(server)
    after.compute("sample")
    after.client.keep("upload", BOOK)
    after.compute("tokens")
    classmate.compute("tokens")
    after.client.forget()
    assert after.client.kept("upload") is None
    assert [server.holds(key) for key in ("my sentence", "tokens", "sample")] == [False, True, True]


def test_a_run_that_is_still_going_after_forget_stores_nothing(server):
    tab = Tab(server, BOOK)
    tab.client.start_run()
    click = threading.Thread(target=tab.client.forget)
    click.start()
    click.join()
    assert tab.compute("tokens") == "TOKENS"
    tab.client.keep("upload", BOOK)
    assert server.queue.store.used == 0
