import pytest

from ui.embeddings import results
from ui.embeddings.python import vectors_lines
from ui.embeddings.settings import SHAPING
from ui.tasks.results import CorpusVectors, Training
from ui.tasks.settings import TASK


@pytest.fixture
def corpus_vectors():
    return CorpusVectors(results.vectors, vectors_lines, SHAPING)


@pytest.fixture
def training(corpus_vectors):
    return lambda workspace: Training(workspace, workspace.get(TASK), corpus_vectors)
