"""Tasks: six jobs for a language model, and the one shape that they share."""

from core.errors import Message
from ui import controls, shell
from ui.settings.tasks import TASK
from ui.views.tasks import encoders, writers

LEAD = Message("Six tasks, one shape: tokens become vectors, and a small head makes the answer.")

with shell.page("tasks", LEAD) as workspace:
    task = controls.tabs(workspace, TASK)
    if task == "language":
        writers.show_language_model(workspace)
    elif task == "translation":
        writers.show_translation(workspace)
    else:
        encoders.show(workspace, task)
