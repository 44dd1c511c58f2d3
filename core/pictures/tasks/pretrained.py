"""The diagram, filled in by a pretrained model or by a language model."""

import numpy as np

from ...errors import Message
from ...locales import tr
from ...tasks.records import Answer, Entities, Relevance, Writing
from ..picture import Picture
from ..tree.texts import shared_length
from .diagram import filled, signed
from .plans import COUNTING, PLANS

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


def answer_picture(answer: Answer) -> Picture:
    plan = PLANS["entailment" if "entailment" in answer.labels else "classification"]
    names = [_NAMES[label] for label in answer.labels]
    bars = list(zip(map(tr, names), answer.probabilities.tolist(), strict=True))
    cases = [Message("if {answer} is right", answer=name) for name in names]
    losses = list(zip(cases, answer.losses.tolist(), strict=True))
    return filled(plan, answer.reading, {"kind": "classes", "bars": bars}, losses)


def relevance_picture(relevance: Relevance) -> Picture:
    reach = max(SCORE_REACH, float(np.ceil(abs(relevance.score))))
    losses = [
        (Message("if {answer} is right", answer=signed(wanted)), relevance.loss(wanted))
        for wanted in WANTED_SCORES
    ]
    ends = f"{signed(-reach)} {tr('irrelevant')}", "0", f"{tr('relevant')} +{reach:g}"
    output = {"kind": "scale", "score": relevance.score, "range": (-reach, reach), "ends": ends}
    return filled(PLANS["regression"], relevance.reading, output, losses)


def entities_picture(found: Entities) -> Picture:
    output = {
        "kind": "spans",
        "tags": found.tags,
        "confidence": found.answer.probabilities.max(axis=1),
        "stretches": [(text, kind, kind and tr(_NAMES[kind])) for text, kind in found.stretches()],
    }
    losses = [(Message("if these labels are right"), found.loss)]
    return filled(PLANS["entities"], found.answer.reading, output, losses)


def translation_picture(writing: Writing, *, pinned: Writing | None = None) -> Picture:
    return _written("translation", writing, pinned)


def continuation_picture(writing: Writing, *, pinned: Writing | None = None) -> Picture:
    return _written("language", writing, pinned)


def _written(task: str, writing: Writing, pinned: Writing | None) -> Picture:
    given = writing.text[: shared_length(writing.prompt, writing.text)]
    output = {
        "kind": task,
        "bars": writing.first_choices,
        "tokens": writing.tokens,
        "probabilities": np.exp(writing.log_probs),
        "given": given,
        "text": writing.text[len(given) :],
    }
    return filled(
        PLANS[task] if writing.reading.width else COUNTING,
        writing.reading,
        output,
        [(Message("if this text is right"), writing.loss)],
        sizes={"V": writing.vocabulary_size, "m": len(writing.tokens)},
        pinned=pinned.text if pinned else None,
    )
