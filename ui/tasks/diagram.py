"""Tokens → vectors → head → output → loss, in outline or filled in by a model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field

import streamlit as st

from core.errors import Message
from core.locales import tr
from core.pictures.picture import Picture
from core.pictures.record import pack
from core.pictures.tasks.plans import Plan
from core.tasks.records import Reading
from ui.frame import player, shell
from ui.frame.workspace import Workspace
from ui.tasks.settings import STAGE

STAGES = ("tokens", "vectors", "head", "output", "loss")
_LABELS = {
    "tokens": Message("Tokens"),
    "vectors": Message("Vectors"),
    "head": Message("Head"),
    "output": Message("Output"),
    "loss": Message("Loss"),
    "tokens.says": Message("The model's own tokenizer cuts the text into n tokens."),
    "vectors.says": Message("A transformer gives each token d numbers, which reflect its context."),
    "counts": Message(
        "This model has no vectors: it looks probabilities up. Pick a transformer to see them."
    ),
    "shown": Message("first {count} of {width}"),
    "low": Message("irrelevant"),
    "high": Message("relevant"),
    "continued": Message("Continued greedily"),
}


@dataclass(frozen=True)
class Filling:
    """What a run adds to the outline."""

    plan: Plan
    reading: Reading
    output: Mapping[str, object]  # its "kind" names a drawing in tasks.js
    losses: Sequence[tuple[Message, float]]  # each for a supposed right answer
    sizes: Mapping[str, int] = field(default_factory=dict)  # V and m


def show(workspace: Workspace, plan: Plan, run: Callable[[], Filling | None]) -> Filling | None:
    """The outline stands while `run` asks for a download, waits for a job or refuses the text."""
    filling = None
    with st.container(), shell.guard():
        filling = run()
    player.show(
        workspace,
        Picture(
            "tasks",
            pack(_filled(filling) if filling else _outline(plan)),
            last_step=len(STAGES) - 1 if filling else 0,
            opens="last",
            labels=_LABELS,
            seconds=1.2,
        ),
        position=STAGE if filling else None,
    )
    return filling


def _outline(plan: Plan, **sizes: int) -> dict[str, object]:
    known = {name: sizes.get(name, name) for name in "ndVm"}
    vectors = "({n} × {d})" if sizes.get("d") != 0 else ""
    shapes = ("({n})", vectors, plan.head_shape, plan.output_shape, "")
    return {
        "stages": STAGES,
        "shapes": [shape.format(**known) for shape in shapes],
        "reads": plan.reads,
        "head": tr(plan.head),
        "purpose": tr(plan.output),
        "loss": (tr(plan.loss), plan.formula),
    }


def _filled(filling: Filling) -> dict[str, object]:
    reading = filling.reading
    return _outline(filling.plan, n=len(reading.ids), d=reading.width, **filling.sizes) | {
        "reading": asdict(reading),
        "output": filling.output,
        "losses": [(tr(case), loss) for case, loss in filling.losses],
    }
