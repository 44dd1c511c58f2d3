"""The searches that follow from the Search page's controls."""

from functools import partial

from core.decoding.duel import Duel, duel
from core.decoding.optimum import Optimum, find_optimum
from core.decoding.sweep import Sweep, sweep_widths
from core.errors import Message
from ui.results.models import Writer
from ui.settings.search import BEAM_WIDTH, BUDGET, DEPTH, PENALTY
from ui.workspace import Workspace


def beam_against_greedy(workspace: Workspace, writer: Writer) -> Duel:
    call = partial(
        duel,
        writer.searched,
        writer.prompt_ids,
        workspace.get(DEPTH),
        width=workspace.get(BEAM_WIDTH),
        length_penalty=workspace.get(PENALTY),
    )
    return writer.solve(workspace, call)


def optimum(workspace: Workspace, writer: Writer) -> Optimum:
    call = partial(
        find_optimum,
        writer.searched,
        writer.prompt_ids,
        workspace.get(DEPTH),
        budget=workspace.get(BUDGET),
        length_penalty=workspace.get(PENALTY),
        to_beat=beam_against_greedy(workspace, writer).winner,
    )
    return workspace.job(call, label=Message("Searching best-first"))


def sweep(workspace: Workspace, writer: Writer) -> Sweep:
    call = partial(
        sweep_widths,
        writer.searched,
        writer.prompt_ids,
        workspace.get(DEPTH),
        length_penalty=workspace.get(PENALTY),
    )
    return writer.solve(workspace, call)
