"""Tasks: six jobs for a language model, and the one shape that they share."""

from core.errors import Message
from ui import trail
from ui.frame import controls
from ui.tasks import encoders, writers
from ui.tasks.settings import TASK

LEAD = Message("Six tasks, one shape: tokens become vectors, and a small head makes the answer.")

with trail.page("tasks", LEAD) as workspace:
    task = controls.tabs(workspace, TASK)
    if task == "language":
        writers.show_language_model(workspace)
    elif task == "translation":
        writers.show_translation(workspace)
    else:
        encoders.show(workspace, task)
