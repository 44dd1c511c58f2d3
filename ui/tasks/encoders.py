"""Classification, regression, named entities and entailment."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from core.errors import Message
from core.locales import tr
from core.pictures.tasks.plans import PLANS, Plan
from core.tasks.encoders import classify, find_entities, score_relevance
from core.tasks.records import Answer, Entities, Relevance
from ui.frame import controls
from ui.frame.kinds import Text
from ui.frame.workspace import Workspace
from ui.tasks import diagram, models
from ui.tasks.diagram import Filling
from ui.tasks.settings import HYPOTHESIS, NAMES, PASSAGE, PREMISE, QUESTION, REVIEW

SCORE_REACH = 12.0  # MS MARCO scores are unbounded, but seldom leave this range
WANTED_SCORES = (10.0, -10.0)
_NAMES = {
    "NEGATIVE": Message("negative"),
    "POSITIVE": Message("positive"),
    "contradiction": Message("contradiction"),
    "entailment": Message("entailment"),
    "neutral": Message("neutral"),
    "PER": Message("person"),
    "LOC": Message("location"),
    "ORG": Message("organisation"),
    "MISC": Message("other name"),
}


def _classes(plan: Plan, answer: Answer) -> Filling:
    names = [_NAMES[label] for label in answer.labels]
    bars = list(zip(map(tr, names), answer.probabilities.tolist(), strict=True))
    cases = [Message("if {answer} is right", answer=name) for name in names]
    losses = list(zip(cases, answer.losses.tolist(), strict=True))
    return Filling(plan, answer.reading, {"kind": "classes", "bars": bars}, losses)


def _scale(plan: Plan, relevance: Relevance) -> Filling:
    reach = max(SCORE_REACH, float(np.ceil(abs(relevance.score))))
    losses = [
        (
            Message("if {answer} is right", answer=f"{wanted:+g}".replace("-", "−")),
            relevance.loss(wanted),
        )
        for wanted in WANTED_SCORES
    ]
    output = {"kind": "scale", "score": relevance.score, "reach": reach}
    return Filling(plan, relevance.reading, output, losses)


def _spans(plan: Plan, found: Entities) -> Filling:
    output = {
        "kind": "spans",
        "tags": found.tags,
        "confidence": found.answer.probabilities.max(axis=1),
        "stretches": [(text, kind, kind and tr(_NAMES[kind])) for text, kind in found.stretches()],
    }
    losses = [(Message("if these labels are right"), found.loss)]
    return Filling(plan, found.answer.reading, output, losses)


# A task's texts, the function that runs it, and how its result fills the diagram.
TASKS: dict[str, tuple[tuple[Text, ...], Callable[..., Any], Callable[[Plan, Any], Filling]]] = {
    "classification": ((REVIEW,), classify, _classes),
    "regression": ((QUESTION, PASSAGE), score_relevance, _scale),
    "entities": ((NAMES,), find_entities, _spans),
    "entailment": ((PREMISE, HYPOTHESIS), classify, _classes),
}


def show(workspace: Workspace, task: str) -> None:
    boxes, work, fill = TASKS[task]
    with controls.row():
        texts = [controls.text(workspace, box) for box in boxes]
        models.offer_sentence(workspace, boxes[-1])
    models.warn_unless_english(*texts)

    def run() -> Filling | None:
        if (loaded := models.on_request(workspace, task)) is None:
            return None
        result = workspace.job(partial(work, loaded, *texts), label=Message("Asking the model"))
        return fill(PLANS[task], result)

    diagram.show(workspace, PLANS[task], run)
    models.credit(task)
