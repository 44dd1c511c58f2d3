"""The searches that follow from the Search page's controls."""

from functools import partial

from core.decoding.duel import Duel, duel
from core.decoding.optimum import Optimum, find_optimum, peak_bytes
from core.decoding.sweep import WIDTHS, Sweep, sweep_widths
from core.errors import Message
from ui.frame.workspace import Workspace
from ui.search.settings import BUDGET
from ui.shared.decoding.models import Writer
from ui.shared.decoding.settings import BEAM_WIDTH, DEPTH, PENALTY


def beam_against_greedy(workspace: Workspace, writer: Writer) -> Duel:
    call = partial(
        duel,
        writer.searched,
        writer.prompt_ids,
        workspace.get(DEPTH),
        width=workspace.get(BEAM_WIDTH),
        length_penalty=workspace.get(PENALTY),
    )
    width = workspace.get(BEAM_WIDTH)
    return writer.solve(workspace, call, width=width, calls=(width + 1) * workspace.get(DEPTH))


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
    memory = peak_bytes(writer.model.vocabulary_size, workspace.get(BUDGET))
    return workspace.job(call, label=Message("Searching best-first"), memory=memory)


def sweep(workspace: Workspace, writer: Writer) -> Sweep:
    call = partial(
        sweep_widths,
        writer.searched,
        writer.prompt_ids,
        workspace.get(DEPTH),
        length_penalty=workspace.get(PENALTY),
    )
    calls = sum(WIDTHS) * workspace.get(DEPTH)
    return writer.solve(workspace, call, width=max(WIDTHS), calls=calls)
