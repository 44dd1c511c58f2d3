"""The draws that follow from the Sampling page's controls."""

from functools import partial

from core.decoding import Sample, next_distribution, sample
from core.decoding.sampling import Tally, tally
from core.decoding.scores import ask
from core.decoding.strategies import RUNS, Strategies, compare_strategies
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.sampling.settings import LENGTH, TEMPERATURE, TOP_K, TOP_P
from ui.shared.decoding.models import Writer
from ui.shared.decoding.settings import BEAM_WIDTH

_DRAW_COST = 4  # in model calls: each filter goes over the whole vocabulary again


def generation(workspace: Workspace, writer: Writer) -> Sample:
    call = partial(
        sample,
        writer.searched,
        writer.prompt_ids,
        workspace.get(LENGTH),
        temperature=workspace.get(TEMPERATURE),
        top_k=workspace.get(TOP_K),
        top_p=workspace.get(TOP_P),
        seed=workspace.get(SEED),
    )
    return writer.solve(workspace, call, calls=_DRAW_COST * workspace.get(LENGTH))


def thousand_draws(workspace: Workspace, writer: Writer) -> Tally:
    distribution = next_distribution(
        writer.solve(workspace, partial(ask, writer.searched, writer.prompt_ids, [[]]))[0],
        temperature=workspace.get(TEMPERATURE),
        top_k=workspace.get(TOP_K),
        top_p=workspace.get(TOP_P),
    )
    return tally(distribution, draws=1000, seed=workspace.get(SEED))


def strategies(workspace: Workspace, writer: Writer) -> Strategies:
    call = partial(
        compare_strategies,
        writer.searched,
        writer.prompt_ids,
        workspace.get(LENGTH),
        width=workspace.get(BEAM_WIDTH),
        temperature=workspace.get(TEMPERATURE),
        top_k=workspace.get(TOP_K),
        top_p=workspace.get(TOP_P),
        seed=workspace.get(SEED),
    )
    width = workspace.get(BEAM_WIDTH)
    calls = (1 + width + 2 * RUNS * _DRAW_COST) * workspace.get(LENGTH)
    return writer.solve(workspace, call, width=width, calls=calls)
