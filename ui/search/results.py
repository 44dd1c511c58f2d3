"""The searches that follow from the Search page's controls."""

import zlib
from functools import partial

from core.decoding import LanguageModel
from core.decoding.comparison import Comparison, compare_with_greedy
from core.decoding.endings import wants_to_end
from core.decoding.optimum import Optimum, find_optimum
from core.decoding.repeats import without_repeats
from core.decoding.sweep import WIDTHS, Sweep, sweep_widths
from core.decoding.tree import Tokens, Tree
from core.errors import Message
from core.lm.ngram_evidence import Evidence, explain
from core.lm.ngram_text import NGramText
from core.lm.prompts import BeamWins, find_beam_wins
from core.memory.decoding import optimum_bytes, search_bytes
from core.pictures.tree.pinned_text import Written
from ui.frame.workspace import Workspace
from ui.search.settings import BUDGET, QUESTION, TREE_DIGEST
from ui.shared.decoding import models, prompts
from ui.shared.decoding.prompted import SMALLER_SEARCH, Prompted, prompted
from ui.shared.decoding.settings import (
    BEAM_WIDTH,
    DEPTH,
    ENDINGS,
    NO_REPEAT,
    PENALTY,
    TREE_MARKS,
    YOUR_PATH,
)

_NEURAL_TRIES = 25  # a neural model takes up to a second for each prompt


def start_of(workspace: Workspace) -> Prompted:
    return prompted(workspace, ENDINGS)


def under_ban(workspace: Workspace, start: Prompted) -> LanguageModel:
    return without_repeats(start.searched, workspace.get(NO_REPEAT))


def beam_against_greedy(workspace: Workspace, start: Prompted) -> Comparison:
    width, depth = workspace.get(BEAM_WIDTH), workspace.get(DEPTH)
    call = partial(
        compare_with_greedy,
        start.searched,
        start.prompt_ids,
        depth,
        width=width,
        length_penalty=workspace.get(PENALTY),
        no_repeat_ngram=workspace.get(NO_REPEAT),
    )
    return start.run(workspace, call, width=width, calls=(width + 1) * depth)


def beam_text(workspace: Workspace) -> Written:
    start = start_of(workspace)
    return Written(start.speller, beam_against_greedy(workspace, start).beam.best)


def passes_over_end(workspace: Workspace, start: Prompted, result: Comparison) -> bool:
    """Whether either text goes on only because the end token is forbidden."""
    if start.endings != "forbid":
        return False
    texts = result.beam.best.tokens, result.greedy.tokens
    call, calls = partial(wants_to_end, start.model, start.prompt_ids, texts), sum(map(len, texts))
    return start.run(workspace, call, width=calls, calls=calls)


def forget_stale_marks(workspace: Workspace, start: Prompted, result: Comparison) -> None:
    """Nodes are named by token ids, which mean something else in another tree.

    The tree can change with no control of this page: through the table, the tokenizer or training.
    """
    nodes = [
        (tokens, start.model.label(tokens[-1])) for tokens in Tree(result.beam).nodes if tokens
    ]
    digest = zlib.crc32(ascii((start.prompt, sorted(nodes))).encode()) % TREE_DIGEST.high
    if workspace.chosen(TREE_DIGEST) not in (None, digest):
        workspace.reset(*TREE_MARKS, QUESTION)
    workspace.set(TREE_DIGEST, digest)


def chosen_tokens(workspace: Workspace) -> Tokens:
    """The path that the visitor has picked so far."""
    return next(iter(workspace.get(YOUR_PATH)), ())[: workspace.get(DEPTH)]


def evidence(workspace: Workspace, start: Prompted, node: Tokens) -> Evidence:
    assert isinstance(start.model, NGramText)
    prefix = [*start.prompt_ids, *node[:-1]]
    return explain(start.model.ngram, models.ngram_index(workspace), prefix, node[-1])


def optimum(workspace: Workspace, start: Prompted) -> Optimum:
    budget = workspace.get(BUDGET)
    call = partial(
        find_optimum,
        under_ban(workspace, start),
        start.prompt_ids,
        workspace.get(DEPTH),
        budget=budget,
        length_penalty=workspace.get(PENALTY),
        to_beat=beam_against_greedy(workspace, start).winner,
    )
    return workspace.job(
        call,
        label=Message("Searching best-first"),
        memory=optimum_bytes(start.model.vocabulary_size, budget),
        seconds=start.seconds(budget),
        lower=Message("the node budget"),
    )


def sweep(workspace: Workspace, start: Prompted) -> Sweep:
    call = partial(
        sweep_widths,
        under_ban(workspace, start),
        start.prompt_ids,
        workspace.get(DEPTH),
        length_penalty=workspace.get(PENALTY),
    )
    return start.run(workspace, call, width=max(WIDTHS), calls=sum(WIDTHS) * workspace.get(DEPTH))


def next_beam_win(workspace: Workspace, start: Prompted) -> BeamWins:
    """Under the current model and settings, the first clear win after the current prompt."""
    offered = prompts.from_corpus(workspace)
    after = offered.index(start.prompt) if start.prompt in offered else -1
    others = offered[after + 1 :] + offered[: max(after, 0)]
    others = others[:_NEURAL_TRIES] if start.is_neural else others
    width, depth = workspace.get(BEAM_WIDTH), workspace.get(DEPTH)
    call = partial(
        find_beam_wins,
        start.model,
        others,
        steps=depth,
        width=width,
        length_penalty=workspace.get(PENALTY),
        no_repeat_ngram=workspace.get(NO_REPEAT),
        endings=start.endings,
        enough=1,
    )
    return workspace.job(
        call,
        label=prompts.LOOKING,
        memory=search_bytes(start.model.vocabulary_size, width),
        seconds=start.seconds(len(others) * (width + 1) * depth),
        lower=SMALLER_SEARCH,
    )
