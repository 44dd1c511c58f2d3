"""Prompts from the corpus, and those on which greedy loses."""

from functools import partial

from core.decoding.scores import peak_bytes
from core.errors import Message, UserError
from core.lm.prompts import Losses, corpus_prompts, find_losses
from ui.frame.workspace import Workspace
from ui.shared import corpus
from ui.shared.decoding.models import Writer, word_ngram
from ui.shared.decoding.settings import (
    BEAM_WIDTH,
    DEFAULT_DEPTH,
    DEFAULT_ORDER,
    DEFAULT_WIDTH,
    DEPTH,
    PENALTY,
)

_LOOKING = Message("Looking for a prompt where greedy loses")
_SLOW_TRIES = 25  # a neural model takes up to a second for each


def from_corpus(workspace: Workspace) -> list[str]:
    return workspace.run(corpus_prompts, corpus.words(workspace))


def opening_model(workspace: Workspace) -> str:
    """The corpus's own model if greedy can be seen to lose on it, or else the table."""
    try:
        return "words" if _opening_losses(workspace).prompts else "table"
    except UserError:  # the n-gram does not fit; choosing it says so
        return "table"


def opening_prompt(workspace: Workspace) -> str:
    """It does not follow the controls, so that turning one never swaps the prompt."""
    return next(iter([*_opening_losses(workspace).prompts, *from_corpus(workspace)]), "")


def next_losses(workspace: Workspace, writer: Writer) -> Losses:
    """Under the current model and settings, the first loss after the current prompt."""
    prompts = from_corpus(workspace)
    after = prompts.index(writer.prompt) if writer.prompt in prompts else -1
    others = prompts[after + 1 :] + prompts[: max(after, 0)]
    call = partial(
        find_losses,
        writer.model,
        others if writer.is_quick else others[:_SLOW_TRIES],
        steps=workspace.get(DEPTH),
        width=workspace.get(BEAM_WIDTH),
        length_penalty=workspace.get(PENALTY),
        endings=writer.endings,
        enough=1,
    )
    memory = peak_bytes(writer.model.vocabulary_size, workspace.get(BEAM_WIDTH))
    return workspace.job(call, label=_LOOKING, memory=memory)


def _opening_losses(workspace: Workspace) -> Losses:
    model, prompts = word_ngram(workspace, DEFAULT_ORDER), from_corpus(workspace)
    call = partial(find_losses, model, prompts, steps=DEFAULT_DEPTH, width=DEFAULT_WIDTH)
    return workspace.job(call, label=_LOOKING)
