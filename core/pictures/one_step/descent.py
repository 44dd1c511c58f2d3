"""CBOW and skip-gram side by side: one step in slow motion, or many as moving points."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from ...embeddings.textbook.records import Run, Step
from ...embeddings.textbook.toy import Toy
from ..picture import Picture
from ..record import pack
from . import formulas
from .captions import METHOD_LABELS, MOTION_LABELS, PHASES, SAMPLED_LABELS, SOFTMAX_LABELS


def phases_picture(runs: Sequence[Run]) -> Picture:
    """Each step of the runs, in all its phases."""
    steps = {run.method: [_describe(step, run) for step in run.steps] for run in runs}
    is_sampled = runs[0].steps[0].example.negatives is not None
    return Picture(
        "descent",
        pack(_text(runs[0]) | {"phases": PHASES, "methods": steps}),
        last_step=len(runs[0].steps) * len(PHASES) - 1,
        counts_from=1,
        labels=METHOD_LABELS | (SAMPLED_LABELS if is_sampled else SOFTMAX_LABELS),
        seconds=2.0,
    )


def motion_picture(runs: Sequence[Run]) -> Picture:
    methods = {
        run.method: {
            "inputs": np.stack([weights.inputs for weights in run.history]),
            "outputs": np.stack([weights.outputs for weights in run.history]),
            "losses": run.text_losses,
            "moved": [{"inputs": s.example.rows, "outputs": s.example.scored} for s in run.steps],
        }
        for run in runs
    }
    return Picture(
        "motion",
        pack(_text(runs[0]) | {"methods": methods}),
        last_step=len(runs[0].steps),
        opens="last",
        labels=METHOD_LABELS | MOTION_LABELS,
    )


def sentence_strip(toy: Toy) -> dict[str, object]:
    """What `strip` in matrix.js draws."""
    return {
        "text": [toy.words[word] for word in toy.ids],
        "ends": [sentence[-1] for sentence in toy.sentences],
    }


def _describe(step: Step, run: Run) -> dict[str, object]:
    return asdict(step) | {
        "scored": step.example.scored or list(range(len(run.toy.words))),
        "formulas": formulas.by_phase(step, run.toy.words, run.rate),
    }


def _text(run: Run) -> dict[str, object]:
    windows = [asdict(step.window) for step in run.steps]
    return {"words": run.toy.words, "strip": sentence_strip(run.toy), "windows": windows}
