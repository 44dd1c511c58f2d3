"""NLP tasks: six jobs for a model, the one shape that they share, and two that train here."""

from functools import partial

from core.errors import Message
from ui import trail
from ui.embeddings import results as embeddings
from ui.embeddings.python import vectors_lines
from ui.embeddings.settings import SHAPING
from ui.frame import controls
from ui.tasks import encoders, python, training, writers
from ui.tasks.results import CorpusVectors, Training
from ui.tasks.settings import APPROACH, LABEL_COLUMNS, TASK, is_trained

LEAD = Message("Six tasks, one shape: tokens become vectors, and a small head makes the answer.")
VECTORS = CorpusVectors(embeddings.vectors, vectors_lines, SHAPING)

with trail.page("tasks", LEAD, python=partial(python.snippet, VECTORS)) as workspace:
    top = controls.row("tabs")
    with top:
        task = controls.tabs(workspace, TASK)
        if task in LABEL_COLUMNS:
            controls.segments(workspace, APPROACH, label_visibility="collapsed")
    if is_trained(workspace):
        run = Training(workspace, task, VECTORS)
        with top:
            training.pin(run)
        training.show(run)
    elif task in encoders.TASKS:
        encoders.show(workspace, task)
    else:
        with top:
            writers.pin(workspace, task)
        show = writers.show_language_model if task == "language" else writers.show_translation
        show(workspace)
