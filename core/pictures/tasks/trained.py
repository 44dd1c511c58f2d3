"""The diagram, filled in by a linear head: how far each token pushed each score."""

import numpy as np

from ...arrays import Doubles, Longs
from ...errors import Message
from ...locales import tr
from ...tasks.encoders import MOST_TOKENS
from ...tasks.heads import Explanation, softmax
from ...tasks.records import Reading
from ..picture import Picture
from .diagram import filled, signed
from .plans import trained_plan

SHOWN_DIMENSIONS = 5
SHOWN_CLASSES = 3
SHOWN_PUSHES = 3  # each way
LONGEST_NAME = 24


def explanation_picture(result: Explanation, *, pinned: Explanation | None = None) -> Picture:
    """What `model.explain(text)` returned. Tokens past the diagram's room share one column."""
    terms, count = result.terms, len(result.terms.tokens)
    dimensions, vectors = _shown_vectors(result)
    shown = np.sort(np.argsort(-result.scores, kind="stable")[:SHOWN_CLASSES])
    names = [short_name(result.classes[it]) for it in shown] if result.classes else ["ŷ"]
    tokens, ids = terms.tokens[:MOST_TOKENS], terms.ids[:MOST_TOKENS]
    if count > MOST_TOKENS:
        tokens, ids = (*tokens, f"… +{count - MOST_TOKENS}"), (*ids, None)
    sums = {
        "dimensions": dimensions,
        "vector": vectors.sum(axis=0),
        "unknown": (abs(terms.vectors).sum(axis=1) == 0)[:MOST_TOKENS],
        "scores": names,
        "pushes": _fitted(result.pushes[:, shown]),
        "bias": result.bias[shown],
        "totals": result.scores[shown],
        "answer": short_name(result.answer) if result.classes else None,
        **_strongest(result),
    }
    output, losses = _classes(result, shown, names) if result.classes else _number(result)
    return filled(
        trained_plan(result.kind, numbers=not result.classes),
        Reading(tokens, ids, _fitted(vectors).astype(np.float32), terms.vectors.shape[1]),
        output,
        losses,
        sizes={"n": count, "k": len(result.bias)},
        sums=sums,
        pinned=_answer(pinned) if pinned else None,
    )


def short_name(label: object) -> str:
    name = str(label)
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def _shown_vectors(result: Explanation) -> tuple[list[str], Doubles]:
    """The first few dimensions. Of counts, which are nearly all 0, those that matter most."""
    terms = result.terms
    if not terms.dimensions:
        return [], terms.vectors[:, :SHOWN_DIMENSIONS]
    by_push = np.argsort(-np.abs(result.pushes).max(axis=1), kind="stable")
    is_known, heaviest = terms.vectors.sum(axis=1) > 0, terms.vectors.argmax(axis=1)
    owners: dict[int, int] = {}  # each dimension's token
    for token in by_push[is_known[by_push]].tolist():
        own = terms.ids[token]  # a Chinese word may have only its characters' dimensions
        owners.setdefault(int(heaviest[token]) if own is None else own, token)
    columns = sorted(list(owners)[:SHOWN_DIMENSIONS], key=owners.__getitem__) or [0]
    return [terms.dimensions[it] for it in columns], terms.vectors[:, columns].toarray()


def _fitted(by_token: Doubles) -> Doubles:
    if len(by_token) <= MOST_TOKENS:
        return by_token
    return np.vstack([by_token[:MOST_TOKENS], by_token[MOST_TOKENS:].sum(axis=0)])


def _strongest(result: Explanation) -> dict[str, list[tuple[str, float]]]:
    """The words that moved the answer's score most, each with all its occurrences."""
    totals: dict[str, float] = {}
    pushes = result.pushes[:, result.scores.argmax()].tolist()
    for token, push in zip(result.terms.tokens, pushes, strict=True):
        totals[token] = totals.get(token, 0.0) + push
    ranked = sorted(totals.items(), key=lambda item: -abs(item[1]))
    return {
        "up": [item for item in ranked if item[1] >= 0.005][:SHOWN_PUSHES],
        "down": [item for item in ranked if item[1] <= -0.005][:SHOWN_PUSHES],
    }


type _Ending = tuple[dict[str, object], list[tuple[Message, float]]]  # the output, and the losses


def _classes(result: Explanation, shown: Longs, names: list[str]) -> _Ending:
    probabilities = softmax(result.scores)
    bars = list(zip(names, probabilities[shown].tolist(), strict=True))
    losses = [(Message("if {answer} is right", answer=it), -np.log(p)) for it, p in bars]
    output: dict[str, object] = {"kind": "classes", "bars": bars}
    if others := len(probabilities) - len(shown):
        name = tr("{count} {count:other|others}", count=others)
        output["rest"] = name, np.delete(probabilities, shown).sum()
    return output, losses


def _number(result: Explanation) -> _Ending:
    score, (low, high) = result.answer, result.label_range
    losses = [
        (Message("if {answer} is right", answer=signed(wanted)), (wanted - score) ** 2)
        for wanted in (low, high)
    ]
    ends = signed(low), signed((low + high) / 2), signed(high)
    return {"kind": "scale", "score": score, "range": (low, high), "ends": ends}, losses


def _answer(result: Explanation) -> str:
    if not result.classes:
        return signed(round(result.answer, 2))
    return f"{short_name(result.answer)} {softmax(result.scores).max():.1%}"
