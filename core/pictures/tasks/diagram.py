"""Tokens → vectors → head → output → loss, in outline or filled in by a model."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from ...errors import Message
from ...locales import tr
from ...tasks.records import Reading
from ..picture import Picture
from ..record import pack
from .plans import Plan

STAGES = ("tokens", "vectors", "head", "output", "loss")
_LABELS = {
    "tokens": Message("Tokens"),
    "vectors": Message("Vectors"),
    "head": Message("Head"),
    "output": Message("Output"),
    "loss": Message("Loss"),
    "tokens.says": Message("The model's own tokenizer cuts the text into n tokens."),
    "counts": Message(
        "This model has no vectors: it looks probabilities up. Pick a transformer to see them."
    ),
    "shown": Message("{count} of {width} shown"),
    "continued": Message("Continued greedily"),
    "sum": Message("sum"),
    "bias": Message("bias"),
    "unknown": Message("unknown"),
    "up.class": Message("For “{answer}”"),
    "down.class": Message("Against “{answer}”"),
    "up": Message("Pushed up by"),
    "down": Message("Pushed down by"),
}


def outline(plan: Plan) -> Picture:
    """What can be drawn while there is no model."""
    return Picture("tasks", pack(_stages(plan)), labels=_LABELS)


def filled(
    plan: Plan,
    reading: Reading,
    output: Mapping[str, object],
    losses: Sequence[tuple[Message, float]],
    *,
    sizes: Mapping[str, int] | None = None,
    sums: Mapping[str, object] | None = None,
    pinned: str | None = None,
) -> Picture:
    """output: its "kind" names a drawing in task_outputs.js.

    losses: each for a supposed right answer.
    sizes: V and m for the plan's shapes, and n if the reading leaves tokens out.
    sums: for a linear head, the terms that add up to its scores.
    pinned: run A's answer.
    """
    known = {"n": len(reading.ids), "d": reading.width, **(sizes or {})}
    record = _stages(plan, **known) | {
        "reading": asdict(reading),
        "output": output,
        "losses": [(tr(case), loss) for case, loss in losses],
        "sums": sums,
        "pinned": pinned,
    }
    last = len(STAGES) - 1
    return Picture("tasks", pack(record), last_step=last, opens="last", labels=_LABELS, seconds=1.2)


def signed(number: float) -> str:
    return f"{number:,.6g}".replace("-", "−")


def _stages(plan: Plan, **sizes: int) -> dict[str, object]:
    known = {name: f"{sizes[name]:,}" if name in sizes else name for name in "ndVmk"}
    vectors = "({n} × {d})" if sizes.get("d") != 0 else ""
    shapes = ("({n})", vectors, plan.head_shape, plan.output_shape, "")
    return {
        "stages": STAGES,
        "shapes": [shape.format(**known) for shape in shapes],
        "reads": plan.reads,
        "vectors": tr(plan.vectors),
        "head": tr(plan.head),
        "purpose": tr(plan.output),
        "loss": (tr(plan.loss), plan.formula),
    }
