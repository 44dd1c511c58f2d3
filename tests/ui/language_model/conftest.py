import pytest

from core.lm.transformer import settings, training
from core.lm.transformer.model import train_transformer
from ui.frame.workspace import Workspace
from ui.jobs.client import QueueClient
from ui.jobs.queue import Queue
from ui.jobs.store import Store
from ui.shared.transformer import results as neural

SMALL = {"sample": "tales-en", "lm_steps": "10", "lm_layers": "1", "lm_width": "32"}


@pytest.fixture
def opened(monkeypatch):
    """A visitor with a tiny transformer, each on a server that has computed nothing yet."""
    monkeypatch.setattr(settings, "CHECKS", 2)  # they take longer than so few steps

    def workspace_at(**address):
        workspace = Workspace(QueueClient(Queue(Store(10**9))))
        workspace.read_address(SMALL | {key: str(value) for key, value in address.items()})
        assert not workspace.notices
        return workspace

    return workspace_at


@pytest.fixture
def steps(monkeypatch):
    """Gains an item for each training step."""
    taken, descend = [], training.descend
    monkeypatch.setattr(training, "descend", lambda *args: taken.append(descend(*args)))
    return taken


@pytest.fixture
def stopped_halfway():
    def model_of(workspace):
        model = neural.transformer(workspace)
        options = model.stream, model.tokenizer, model.network.shape, model.recipe
        return train_transformer(*options, on_progress=lambda progress: progress.fraction >= 0.5)

    return model_of
