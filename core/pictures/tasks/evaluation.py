"""A trained head on held-out texts: its score by the number of labels, and its mistakes."""

from collections.abc import Sequence

import numpy as np

from ...errors import Message
from ...locales import tr
from ...tasks.evaluation import Evaluation
from ..picture import Picture
from ..record import pack
from .diagram import signed
from .plans import FEATURE_NAMES
from .trained import short_name

SHOWN_CLASSES = 8
SHOWN_MISTAKES = 5
SHOWN_POINTS = 400
LONGEST_TEXT = 160

_CURVE_LABELS = {
    "accuracy": Message("Accuracy on {count} held-out {count:text|texts}"),
    "error": Message("Mean error on {count} held-out {count:text|texts}: lower is better"),
    "axis": Message("Labelled texts to train on"),
    "commonest": Message("Baseline: always the commonest class"),
    "median": Message("Baseline: always the median"),
}
_MISTAKE_LABELS = {
    "confusions": Message("Confusions: held-out texts by label and by prediction"),
    "points": Message("Each held-out text: its label against the prediction"),
    "label": Message("Label"),
    "predicted": Message("Predicted"),
    "worst": Message("The worst mistakes"),
    "none": Message("No held-out text is wrong. These were the closest calls"),
    "click": Message("Click one to see which words pushed it."),
    "sure": Message("{share} sure"),
    "off": Message("off by {size}"),
    "some": Message("The {count} classes with the most mistakes, of {total}."),
}


def curve_picture(
    result: Evaluation, *, others: Sequence[Evaluation] = (), pinned: Evaluation | None = None
) -> Picture:
    """The held-out score against the number of labels, beside `others` on the same split."""
    runs = [(it, "B" if pinned and it is result else "") for it in (result, *others)]
    runs.sort(key=lambda run: list(FEATURE_NAMES).index(run[0].kind))
    curves = [
        {
            "name": tr(FEATURE_NAMES[it.kind]),
            "kind": it.kind,
            "run": run,
            "chosen": it is result and run != "A",
            "counts": it.label_counts,
            "scores": it.curve,
        }
        for it, run in [*([(pinned, "A")] if pinned else []), *runs]
    ]
    record = {
        "curves": curves,
        "baseline": result.baseline,
        "isAccuracy": bool(result.head.classes),
        "heldOut": len(result.held_out),
    }
    return Picture("label_curve", pack(record), labels=_CURVE_LABELS)


def mistakes_picture(result: Evaluation, *, pinned: Evaluation | None = None) -> Picture:
    """A click on a text sends the event "text", with its place among the held-out texts."""
    mistakes = result.worst_mistakes(SHOWN_MISTAKES)
    name = short_name if result.head.classes else lambda it: signed(float(f"{it:.3g}"))
    listed = [
        {
            "row": it.row,
            "text": it.text if len(it.text) <= LONGEST_TEXT else f"{it.text[:LONGEST_TEXT]}…",
            "label": name(it.truth),
            "predicted": name(it.predicted),
            "size": it.size,
        }
        for it in mistakes or result.closest_calls(SHOWN_MISTAKES)
    ]
    runs = [("A", pinned), ("B", result)] if pinned else [("", result)]
    record = {
        "runs": [{"name": run, **_overview(it)} for run, it in runs],
        "mistakes": listed,
        "isFlawless": not mistakes,
    }
    return Picture("mistakes", pack(record), labels=_MISTAKE_LABELS)


def _overview(result: Evaluation) -> dict[str, object]:
    if not (classes := result.head.classes):
        step = -(-len(result.held_out) // SHOWN_POINTS)
        return {"labels": result.held_out.targets[::step], "predicted": result.predicted[::step]}
    counts = result.confusions
    wrong = counts.sum(axis=0) + counts.sum(axis=1) - 2 * counts.diagonal()
    shown = np.sort(np.argsort(-wrong, kind="stable")[:SHOWN_CLASSES])
    return {
        "classes": [short_name(classes[it]) for it in shown],
        "total": len(classes),
        "counts": counts[np.ix_(shown, shown)].tolist(),
    }
