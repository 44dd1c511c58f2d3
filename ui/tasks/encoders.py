"""Classification, regression, named entities and entailment, with a pretrained model."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.errors import Message
from core.pictures.picture import Picture
from core.pictures.tasks.plans import PLANS
from core.pictures.tasks.pretrained import answer_picture, entities_picture, relevance_picture
from core.tasks.encoders import classify, find_entities, score_relevance
from ui.frame import controls
from ui.frame.kinds import Text
from ui.frame.workspace import Workspace
from ui.tasks import diagram, models
from ui.tasks.settings import HYPOTHESIS, NAMES, PASSAGE, PREMISE, QUESTION, REVIEW

# A task's texts, the function that runs it, and the one that draws its result.
TASKS: dict[str, tuple[tuple[Text, ...], Callable[..., Any], Callable[[Any], Picture]]] = {
    "classification": ((REVIEW,), classify, answer_picture),
    "regression": ((QUESTION, PASSAGE), score_relevance, relevance_picture),
    "entities": ((NAMES,), find_entities, entities_picture),
    "entailment": ((PREMISE, HYPOTHESIS), classify, answer_picture),
}


def show(workspace: Workspace, task: str) -> None:
    boxes, work, draw = TASKS[task]
    with controls.row():
        texts = [controls.text(workspace, box) for box in boxes]
        models.offer_sentence(workspace, boxes[-1])
    models.warn_unless_english(*texts)

    def run() -> Picture | None:
        if (loaded := models.on_request(workspace, task)) is None:
            return None
        return draw(workspace.job(partial(work, loaded, *texts), label=Message("Asking the model")))

    diagram.show(workspace, PLANS[task], run)
    models.credit(task)
