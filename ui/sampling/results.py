"""The draws that follow from the Sampling page's controls."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any, cast

from core.decoding import Sample, sample
from core.decoding.distribution import Filters
from core.decoding.sampling import Tally, tally_next
from core.decoding.strategies import RUNS, Strategies, compare_strategies
from core.pictures.tree.pinned_text import Written
from core.progress import OnProgress, keep_going
from ui.frame.workspace import Workspace
from ui.sampling.settings import (
    COMPARED_LENGTH,
    DRAW,
    LENGTH,
    MIN_P,
    REPETITION_PENALTY,
    SAMPLING_ENDINGS,
    TEMPERATURE,
    TOP_K,
    TOP_P,
)
from ui.shared.decoding import prompts
from ui.shared.decoding.prompted import Prompted, prompted
from ui.shared.decoding.settings import BEAM_WIDTH, DRAW_SEED, NO_REPEAT

_DRAW_COST = 4  # in an n-gram's calls: each filter goes over the whole vocabulary again


def start_of(workspace: Workspace) -> Prompted:
    return prompted(workspace, SAMPLING_ENDINGS, prompts.for_sampling)


def filters(workspace: Workspace) -> Filters:
    return Filters(
        temperature=workspace.get(TEMPERATURE),
        top_k=workspace.get(TOP_K),
        top_p=workspace.get(TOP_P),
        min_p=workspace.get(MIN_P),
        repetition_penalty=workspace.get(REPETITION_PENALTY),
    )


def length(workspace: Workspace) -> int:
    return workspace.get(LENGTH)


def compared_length(workspace: Workspace) -> int:
    return workspace.chosen(LENGTH) or COMPARED_LENGTH


def sample_options(workspace: Workspace) -> dict[str, Any]:
    steps, seed = workspace.get(LENGTH), workspace.get(DRAW_SEED)
    return {"steps": steps, **asdict(filters(workspace)), "seed": seed}


def strategy_options(workspace: Workspace) -> dict[str, Any]:
    searches = {"width": workspace.get(BEAM_WIDTH), "no_repeat_ngram": workspace.get(NO_REPEAT)}
    return sample_options(workspace) | searches | {"steps": compared_length(workspace)}


def generation(workspace: Workspace, start: Prompted) -> Sample:
    call = partial(_sample, start.searched, start.prompt_ids, **sample_options(workspace))
    return start.run(workspace, call, calls=_draw_cost(start) * workspace.get(LENGTH))


def sampled_text(workspace: Workspace) -> Written:
    start = start_of(workspace)
    return Written(start.speller, generation(workspace, start).path)


def rewind_to_change(workspace: Workspace, text: Written) -> None:
    """A draw is the same one only while the text before it is. Else go to where that changes."""
    labels = [text.speller.prompt, *map(text.speller.model.label, text.path.tokens)]
    before = cast(list[str] | None, workspace.kept("sampled tokens")) or labels
    pairs = enumerate(zip(before, labels, strict=False))
    changed = next((max(step, 1) for step, (old, new) in pairs if old != new), None)
    if changed is not None and workspace.get(DRAW) > changed:
        workspace.set(DRAW, changed)
    workspace.keep("sampled tokens", labels)


def thousand_draws(workspace: Workspace, start: Prompted) -> Tally:
    options = asdict(filters(workspace)) | {"seed": workspace.get(DRAW_SEED)}
    return start.run(workspace, partial(tally_next, start.searched, start.prompt_ids, **options))


def strategies(workspace: Workspace, start: Prompted) -> Strategies:
    options = strategy_options(workspace)
    call = partial(compare_strategies, start.searched, start.prompt_ids, **options)
    calls = (1 + options["width"] + 2 * RUNS * _draw_cost(start)) * options["steps"]
    return start.run(workspace, call, width=options["width"], calls=calls)


def _draw_cost(start: Prompted) -> int:
    return 1 if start.is_neural else _DRAW_COST


def _sample(*start: Any, on_progress: OnProgress = keep_going, **options: Any) -> Sample:
    """Without its model, which a cached sample would keep alive and be charged for."""
    return replace(sample(*start, on_progress=on_progress, **options), source=None)
