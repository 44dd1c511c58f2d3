"""The controls that choose the tokenizer."""

from ui.frame import controls
from ui.frame.workspace import Workspace
from ui.shared.tokenizer.settings import (
    CHOICES,
    LARGEST_VOCABULARY,
    QUESTION,
    STEP,
    TOKEN,
    UNIT,
    VOCABULARY,
    symbol_count,
)

SIZES = (20, 50, 100, 300, 500, 1000, 2000, 4000, 8000, 16_000, 24_000, LARGEST_VOCABULARY)


def unit(workspace: Workspace) -> None:
    controls.segments(workspace, UNIT, resets=[STEP, QUESTION, TOKEN, CHOICES])


def unit_and_size(workspace: Workspace) -> None:
    unit(workspace)
    symbols = min(symbol_count(workspace), LARGEST_VOCABULARY)
    sizes = [symbols, *(size for size in SIZES if size > symbols)]
    if len(sizes) > 1:
        controls.stops(workspace, VOCABULARY, sizes, width=170)
