"""The words that the visitor chose, and where each stands on the map."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from core.arrays import Floats
from core.embeddings import WordVectors, suggestions
from core.embeddings.word_map import WordMap, clustered_words, map_words, with_neighbours
from core.errors import Message
from core.memory.embeddings import map_bytes, map_seconds
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.jobs.client import LiveView
from ui.shared.word_map.settings import (
    ISOLATED,
    MAP_DIMS,
    MAP_LIST,
    MAP_SIZE,
    MAP_WORD,
    MAP_WORDS,
    PERPLEXITY,
    PROJECTION,
)

QUICK_MAP = 1000  # words; adding to a larger map is a job


def listed_words(workspace: Workspace, space: WordVectors) -> tuple[list[str], list[str]]:
    """Of the visitor's own list, the words that have a row and those that have none."""
    is_listed = workspace.get(MAP_WORDS) == "listed"
    typed = re.findall(r"[^\s,;，、；]+", workspace.get(MAP_LIST)) if is_listed else []
    known = dict.fromkeys(space.token(word) for word in typed if space.find(word) is not None)
    return list(known), [word for word in dict.fromkeys(typed) if space.find(word) is None]


def own_words(workspace: Workspace, space: WordVectors) -> Sequence[str]:
    """The words that the visitor lassoed or listed, if they are enough for a map."""
    choices = workspace.get(ISOLATED).words_in(space), listed_words(workspace, space)[0]
    return next((words for words in choices if len(words) >= 2), ())


def shown_words(workspace: Workspace, space: WordVectors) -> Sequence[str]:
    if own := own_words(workspace, space):
        return own
    if workspace.get(MAP_WORDS) == "frequent":
        return space.words[: workspace.get(MAP_SIZE)]
    return workspace.run(clustered_words, space, workspace.get(MAP_SIZE))


def is_clustered(workspace: Workspace, space: WordVectors) -> bool:
    return workspace.get(MAP_WORDS) != "frequent" and not own_words(workspace, space)


def suggested_word(workspace: Workspace, space: WordVectors) -> str:
    [word] = workspace.run(suggestions.word, space)
    own = own_words(workspace, space)
    return space.spelling(own[0]) if own and space.token(word) not in own else word


def adds_neighbours(workspace: Workspace, space: WordVectors) -> bool:
    """The visitor's own choice of words stays as it is, until they ask for a word."""
    return bool(workspace.get(MAP_WORD).strip()) or not own_words(workspace, space)


def layout_options(workspace: Workspace) -> dict[str, Any]:
    options = {"method": workspace.get(PROJECTION), "dims": int(workspace.get(MAP_DIMS))}
    if options["method"] == "pca":  # which has no seed, so all seeds share its result
        return options
    return options | {"seed": workspace.get(SEED), "perplexity": workspace.get(PERPLEXITY)}


def layout(
    run: Workspace,
    space: WordVectors,
    words: Sequence[str],
    options: dict[str, Any],
    *,
    start: Floats | None = None,
    live: LiveView | None = None,
) -> WordMap:
    return run.job(
        partial(map_words, space, words, start=start, **options),
        label=Message("Laying out the map"),
        memory=map_bytes(len(words), space, options.get("perplexity", 0)),
        seconds=map_seconds(len(words)) if options["method"] == "tsne" else 0,
        lower=MAP_SIZE.label,
        live=live,
    )


def with_word(run: Workspace, space: WordVectors, base: WordMap, word: str) -> WordMap:
    if len(base.words) <= QUICK_MAP:
        return run.run(with_neighbours, space, base, word)
    return run.job(
        partial(with_neighbours, space, base, word),
        label=Message("Placing the word and its neighbours"),
        memory=map_bytes(len(base.words), space, base.perplexity),
    )


def word_map(
    workspace: Workspace, space: WordVectors, word: str | None, live: LiveView | None = None
) -> WordMap:
    """The map as it is drawn, with `word` and its neighbours on it."""
    words = shown_words(workspace, space)
    base = layout(workspace, space, words, layout_options(workspace), live=live)
    if word is None or not adds_neighbours(workspace, space):
        return base
    return with_word(workspace, space, base, word)
