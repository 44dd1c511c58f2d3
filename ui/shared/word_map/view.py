"""A map of any words and vectors, with search, nearest neighbours and a lasso."""

from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from core.embeddings import WordVectors, queries
from core.embeddings.evidence import SharedContexts
from core.errors import Message
from core.locales import tr
from core.pictures.picture import Picture
from core.pictures.word_map import map_picture
from ui.frame import charts, controls, player
from ui.frame.kinds import Number, Text
from ui.frame.stamps import forget_if_changed
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.jobs.job import Job
from ui.shared.word_map import results
from ui.shared.word_map.figures import converging
from ui.shared.word_map.settings import (
    ISOLATED,
    MAP_COLOUR,
    MAP_DIMS,
    MAP_LIST,
    MAP_SIZE,
    MAP_WORD,
    MAP_WORDS,
    PERPLEXITY,
    PROJECTION,
    TSNE_STAMP,
    TSNE_STEP,
    Selection,
)
from ui.shared.word_map.word_boxes import (
    Explain,
    all_have_vectors,
    ask_words,
    bare_row,
    say_caveats,
)

SIZES = (50, 100, 200, 500, 1000, 2000, 5000)


def show(
    workspace: Workspace,
    space: WordVectors,
    *,
    evidence: Callable[[str], SharedContexts | None] = lambda word: None,
    explain: Explain | None = None,
    more: Callable[[], None] = lambda: None,
) -> None:
    """`space` should be a whole cached result, so that it costs nothing to key.

    evidence: why a word has its neighbours. explain: why a word has no vector.
    more: draws further controls in the map's row.
    """
    typed = ask(workspace, space, more)
    word = typed if all_have_vectors(workspace, space, {MAP_WORD: typed}, explain) else None
    word_map = results.word_map(workspace, space, word, _converging)
    picture = workspace.run(
        map_picture,
        space,
        word_map,
        word,
        evidence=evidence(word) if word else None,
        by_frequency=by_frequency(workspace, space),
        clustered=results.is_clustered(workspace, space),
    )
    # A short list of one's own always needs a lower perplexity, which is no news.
    lowered = None if results.own_words(workspace, space) else word_map.projection.notice
    say_caveats(list_caveat(workspace, space), lowered, queries.caveat(space))
    forget_if_changed(workspace, TSNE_STAMP, word_map.points.tobytes(), TSNE_STEP)
    draw(workspace, space, picture, key="map", position=TSNE_STEP)


def ask(workspace: Workspace, space: WordVectors, more: Callable[[], None]) -> str:
    """The map's row of controls. Returns the word to find."""
    with bare_row("map"):
        [word] = ask_words(workspace, [MAP_WORD], [results.suggested_word(workspace, space)])
        controls.segments(workspace, PROJECTION, label_visibility="collapsed")
        controls.segments(workspace, MAP_DIMS, label_visibility="collapsed")
        word_controls(workspace, space, with_perplexity=True)
        more()
    return word


def word_controls(workspace: Workspace, space: WordVectors, *, with_perplexity: bool) -> None:
    if (lasso := workspace.get(ISOLATED)).rows and lasso.checksum is None:
        workspace.set(ISOLATED, Selection.of(space, lasso.words_in(space)))

    def use_list(typed: str) -> None:
        workspace.set(MAP_LIST, typed)
        workspace.set(MAP_WORDS, "listed" if typed.strip() else "clustered")

    def release() -> None:
        workspace.reset(ISOLATED if workspace.get(ISOLATED).words_in(space) else MAP_WORDS)

    with controls.more(tr("Choose words")):
        controls.segments(workspace, MAP_WORDS, resets=[ISOLATED])
        controls.text(workspace, MAP_LIST, lines=2, store=use_list, resets=[ISOLATED, MAP_WORD])
        if not results.own_words(workspace, space):
            controls.stops(workspace, MAP_SIZE, SIZES)
    with controls.more(tr("Display")):
        if space.counts.any():
            controls.segments(workspace, MAP_COLOUR)
        if with_perplexity:
            controls.slider(workspace, PERPLEXITY, disabled=workspace.get(PROJECTION) == "pca")
    if results.own_words(workspace, space):
        st.button(md("Show all words"), icon=":material/close:", on_click=release)


def by_frequency(workspace: Workspace, space: WordVectors) -> bool:
    return workspace.get(MAP_COLOUR) == "frequency" and bool(space.counts.any())


def list_caveat(workspace: Workspace, space: WordVectors) -> Message | None:
    known, missing = results.listed_words(workspace, space)
    if workspace.get(MAP_WORDS) == "listed" and len(known) < 2:
        return Message("Your list needs two words that have vectors. Until then, these are shown.")
    if missing:
        return Message(
            "{count} of your words {count:has|have} no vector: {words}. "
            "Type one under “Find a word” to see why.",
            count=len(missing),
            words=", ".join(missing[:12]) + (", …" if len(missing) > 12 else ""),
        )
    return None


def draw(
    workspace: Workspace,
    space: WordVectors,
    picture: Picture,
    *,
    key: str,
    clicks: Text = MAP_WORD,
    position: Number[int] | None = None,
) -> None:
    """A clicked word goes to the setting `clicks`."""

    def handle(name: str, value: Any) -> None:
        if name == "lasso":
            workspace.set(ISOLATED, Selection.of(space, value))
            if workspace.chosen(MAP_WORD) and space.token(workspace.get(MAP_WORD)) not in value:
                workspace.reset(MAP_WORD)
        else:
            typed = space.spelling(value) if value in space.index else value
            workspace.set(clicks, typed[: clicks.longest])

    player.show(workspace, picture, key=key, position=position, on_event=handle)


def _converging(job: Job) -> None:
    if isinstance(points := job.progress.snapshot, np.ndarray):
        charts.show(converging(points), "t-SNE")
