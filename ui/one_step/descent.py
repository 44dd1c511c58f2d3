"""CBOW and skip-gram side by side: one step in slow motion, or a hundred."""

from dataclasses import asdict, dataclass, replace

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from core.embeddings.textbook.records import Method, Run, Step
from core.embeddings.textbook.toy import Toy, read_toy
from core.errors import Message
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.frame import controls, player
from ui.frame.kinds import Number
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.one_step import formulas
from ui.one_step.captions import (
    METHOD_LABELS,
    MOTION_LABELS,
    PHASES,
    SAMPLED_LABELS,
    SOFTMAX_LABELS,
)
from ui.one_step.common import need_torch, pick_word, sentence_strip, text_box
from ui.one_step.settings import (
    CENTRE,
    EXAMPLE,
    NEGATIVES,
    PHASE,
    RADIUS,
    RATE,
    SAMPLED,
    SAMPLED_PHASE,
    STEPS_TAKEN,
    TEXT,
)

METHODS: tuple[Method, ...] = ("cbow", "skipgram")
MANY_STEPS = 100


@dataclass(frozen=True)
class Exercise:
    toy: Toy
    start: int
    radius: int
    rate: float
    negatives: int
    seed: int

    def runs(self, steps: int) -> list[Run]:
        from core.embeddings.textbook.descent import slide

        options = asdict(self)
        del options["toy"]
        return [slide(self.toy, method=method, steps=steps, **options) for method in METHODS]


def show_softmax_step(workspace: Workspace, row: DeltaGenerator) -> None:
    exercise, _ = _controls(workspace, row)
    _show_step(workspace, exercise, PHASE, SOFTMAX_LABELS)


def show_sampled_step(workspace: Workspace, row: DeltaGenerator) -> None:
    exercise, more = _controls(workspace, row)
    with more:
        exercise = replace(exercise, negatives=controls.slider(workspace, NEGATIVES))
    _show_step(workspace, exercise, SAMPLED_PHASE, SAMPLED_LABELS)


def show_hundred_steps(workspace: Workspace, row: DeltaGenerator) -> None:
    exercise, more = _controls(workspace, row)
    with more:
        if controls.toggle(workspace, SAMPLED):
            exercise = replace(exercise, negatives=controls.slider(workspace, NEGATIVES))
    need_torch(workspace)
    player.show(
        workspace,
        Picture(
            "motion",
            workspace.run(motion_record, exercise),
            last_step=MANY_STEPS,
            opens="last",
            labels=METHOD_LABELS | MOTION_LABELS,
        ),
        position=STEPS_TAKEN,
    )


def _controls(workspace: Workspace, row: DeltaGenerator) -> tuple[Exercise, DeltaGenerator]:
    with row:
        text = text_box(workspace, TEXT, PHASE, SAMPLED_PHASE)
        more = controls.more()
    with more:
        controls.select(workspace, EXAMPLE, resets=(TEXT, CENTRE, PHASE, SAMPLED_PHASE))
    toy = workspace.run(read_toy, text)
    with more:
        centre = pick_word(workspace, CENTRE, toy.words, resets=(PHASE, SAMPLED_PHASE))
        radius, rate = controls.slider(workspace, RADIUS), controls.slider(workspace, RATE)
        seed = controls.number(workspace, SEED)
    return Exercise(toy, toy.ids.index(toy.words.index(centre)), radius, rate, 0, seed), more


def _show_step(
    workspace: Workspace, exercise: Exercise, position: Number[int], labels: dict[str, Message]
) -> None:
    need_torch(workspace)
    player.show(
        workspace,
        Picture(
            "descent",
            workspace.run(step_record, exercise),
            last_step=len(exercise.toy.ids) * len(PHASES) - 1,
            labels=METHOD_LABELS | labels,
            seconds=2.0,
        ),
        key=position.key,
        position=position,
    )


def step_record(exercise: Exercise) -> bytes:
    """One step for each word of the text, each in all its phases."""
    words = exercise.toy.words
    runs = exercise.runs(len(exercise.toy.ids))
    steps = {
        run.method: [_describe(step, words, exercise.rate) for step in run.steps] for run in runs
    }
    return pack(_setting(runs) | {"phases": PHASES, "methods": steps})


def _describe(step: Step, words: tuple[str, ...], rate: float) -> dict[str, object]:
    return asdict(step) | {
        "scored": step.example.scored or list(range(len(words))),
        "formulas": formulas.by_phase(step, words, rate),
    }


def motion_record(exercise: Exercise) -> bytes:
    runs = exercise.runs(MANY_STEPS)
    methods = {
        run.method: {
            "inputs": np.stack([weights.inputs for weights in run.history]),
            "outputs": np.stack([weights.outputs for weights in run.history]),
            "losses": run.text_losses,
            "moved": [{"inputs": s.example.rows, "outputs": s.example.scored} for s in run.steps],
        }
        for run in runs
    }
    return pack(_setting(runs) | {"methods": methods})


def _setting(runs: list[Run]) -> dict[str, object]:
    toy, windows = runs[0].toy, [asdict(step.window) for step in runs[0].steps]
    return {"words": toy.words, "strip": sentence_strip(toy), "windows": windows}
