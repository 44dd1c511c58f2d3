"""The controls that choose the tokenizer."""

from functools import partial

from ui.frame import controls, pins
from ui.frame.workspace import Workspace
from ui.shared.tokenizer.results import symbol_count, vocabulary_size
from ui.shared.tokenizer.settings import LARGEST_VOCABULARY, POINTERS, STEP, UNIT, VOCABULARY

SIZES = (20, 50, 100, 300, 500, 1000, 2000, 4000, 8000, 16_000, 24_000, LARGEST_VOCABULARY)


def unit(workspace: Workspace) -> None:
    controls.segments(workspace, UNIT, store=partial(change_unit, workspace))


def unit_and_size(workspace: Workspace) -> None:
    unit(workspace)
    symbols = min(symbol_count(workspace), LARGEST_VOCABULARY)
    sizes = [symbols, *(size for size in SIZES if size > symbols)]
    if len(sizes) > 1:
        size, store = vocabulary_size(workspace), partial(change_size, workspace)
        controls.stops(workspace, VOCABULARY, sizes, automatic=size, store=store, width=170)


def pin(workspace: Workspace) -> Workspace | None:
    """The control that pins this tokenizer as run A. Returns that run, if there is one."""
    return pins.control(
        workspace, [UNIT, VOCABULARY], resolved=lambda run: {VOCABULARY: vocabulary_size(run)}
    )


def change_unit(workspace: Workspace, unit: str) -> None:
    """A chosen size stays, unless the new alphabet takes up half of its merges or more."""
    merges = _merges(workspace)
    workspace.set(UNIT, unit)
    workspace.reset(*POINTERS)
    if 2 * _merges(workspace) <= merges:
        workspace.reset(VOCABULARY)


def change_size(workspace: Workspace, size: int) -> None:
    """Go to the new last merge from the old one, and to see where run A differs."""
    if workspace.pinned or workspace.get(STEP) >= max(_merges(workspace), 1):
        workspace.set(STEP, size)
    workspace.set(VOCABULARY, size)


def _merges(workspace: Workspace) -> int:
    return vocabulary_size(workspace) - symbol_count(workspace)
