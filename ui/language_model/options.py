"""The controls that shape the transformer."""

from typing import Any

from ui.frame import controls
from ui.frame.kinds import Setting
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.language_model.settings import HEADS_OFF
from ui.shared.tokenizer.settings import UNIT, VOCABULARY
from ui.shared.transformer import results as neural
from ui.shared.transformer.settings import (
    CONTEXT,
    LAYERS,
    QUICK,
    ROUNDS,
    START,
    STEPS,
    TIED,
    WIDTH,
)

ALL: list[Setting[Any]] = [
    STEPS,
    ROUNDS,
    START,
    TIED,
    LAYERS,
    WIDTH,
    CONTEXT,
    SEED,
    UNIT,
    VOCABULARY,
]
# Another network starts from its first round, and its heads are not the old one's.
_ANEW: list[Setting[Any]] = [ROUNDS, HEADS_OFF]


def in_use(workspace: Workspace) -> dict[Setting[Any], object]:
    """The values of the settings whose default follows from the corpus."""
    return {STEPS: neural.recipe(workspace).steps, WIDTH: str(neural.shape(workspace).width)}


def length(workspace: Workspace) -> None:
    controls.toggle(workspace, QUICK, resets=[STEPS, *_ANEW])
    steps = [50, 100, 300, 600, 1000, 1400, 3000, 10_000]
    controls.stops(
        workspace, STEPS, steps, automatic=in_use(workspace)[STEPS], resets=[QUICK, *_ANEW]
    )


def network(workspace: Workspace) -> None:
    controls.segments(workspace, START, resets=_ANEW)
    controls.toggle(workspace, TIED, resets=[HEADS_OFF])
    controls.slider(workspace, LAYERS, resets=_ANEW)
    controls.segments(workspace, WIDTH, automatic=in_use(workspace)[WIDTH], resets=_ANEW)
    controls.stops(workspace, CONTEXT, [2, 4, 8, 16, 32, 64, 128], resets=_ANEW)
    controls.number(workspace, ROUNDS)
    controls.number(workspace, SEED, resets=[HEADS_OFF])
