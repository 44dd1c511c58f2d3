"""Prompts from the corpus. An opening prompt ignores the controls, so none of them swaps it."""

from collections.abc import Callable
from functools import partial

from core.errors import Message
from core.lm.prompts import corpus_prompts, find_beam_wins, sampling_prompt
from ui.frame.workspace import Workspace
from ui.shared import corpus
from ui.shared.decoding.models import word_ngram
from ui.shared.decoding.settings import DEFAULT_DEPTH, DEFAULT_ORDER, DEFAULT_WIDTH, PROMPT

type Opening = Callable[[Workspace], str]

LOOKING = Message("Looking for a prompt where greedy loses")


def current(workspace: Workspace, opening: Opening) -> str:
    chosen = workspace.chosen(PROMPT)
    return opening(workspace) if chosen is None else chosen


def from_corpus(workspace: Workspace) -> list[str]:
    return workspace.run(corpus_prompts, corpus.words(workspace))


def for_search(workspace: Workspace) -> str:
    """One on which the beam clearly beats greedy, if there is any."""
    model, prompts = word_ngram(workspace, DEFAULT_ORDER), from_corpus(workspace)
    call = partial(find_beam_wins, model, prompts, steps=DEFAULT_DEPTH, width=DEFAULT_WIDTH)
    return next(iter([*workspace.job(call, label=LOOKING).prompts, *prompts]), "")


def for_sampling(workspace: Workspace) -> str:
    model = word_ngram(workspace, DEFAULT_ORDER)
    return workspace.run(sampling_prompt, model, from_corpus(workspace))
