"""A map of any words and vectors, with search, nearest neighbours and a lasso."""

from typing import Any, Literal

import numpy as np
import streamlit as st

from core.embeddings import Embeddings, WordVectors, queries, suggestions
from core.errors import Message
from core.locales import tr
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.frame import charts, controls, player
from ui.frame.kinds import Number, Text
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.jobs.job import Job
from ui.shared.word_map import figures as parts
from ui.shared.word_map import results
from ui.shared.word_map.figures import Part
from ui.shared.word_map.results import Grouping, WordMap
from ui.shared.word_map.settings import (
    ISOLATED,
    MAP_COLOUR,
    MAP_DIMS,
    MAP_SIZE,
    MAP_WORD,
    MAP_WORDS,
    PERPLEXITY,
    PROJECTION,
    TSNE_STEP,
)
from ui.shared.word_map.word_boxes import all_have_vectors, ask_words, bare_row, say_doubts

SIZES = (50, 100, 200, 500, 1000, 2000, 5000)
MOST_WORDS_WITH_HALOS = 1000
LABELS = {
    "zoomIn": Message("Zoom in"),
    "zoomOut": Message("Zoom out"),
    "whole": Message("Show the whole map"),
    "lasso": Message("Lasso: draw around words to isolate them"),
    "count": Message("{word} (count: {count})"),
    "rare": Message("rare"),
    "frequent": Message("frequent"),
    "cosine": Message("cosine"),
}


def show(workspace: Workspace, space: WordVectors) -> None:
    """`space` should be a whole cached result, so that it costs nothing to key."""
    with bare_row("map"):
        [word] = ask_words(workspace, [MAP_WORD], workspace.run(suggestions.word, space))
        controls.segments(workspace, PROJECTION, label_visibility="collapsed", resets=[TSNE_STEP])
        controls.segments(workspace, MAP_DIMS, label_visibility="collapsed")
        with controls.more(tr("Map")):
            display_controls(workspace)
            controls.slider(workspace, PERPLEXITY)
        release_button(workspace)

    has_vector = all_have_vectors(workspace, space, {MAP_WORD: word})
    laid_out = results.word_map(workspace, space, _converging)
    record = _map_record(workspace, space, laid_out)
    if has_vector:
        record |= chosen_word(space, laid_out.grouping, word)
    last_step = len(record["frames"]) - 1
    say_doubts(laid_out.projection.notice, queries.doubt(space))  # the map fills the rest
    draw(workspace, space, record, key="map", last_step=last_step, position=TSNE_STEP, opens="last")


def draw(
    workspace: Workspace,
    space: WordVectors,
    record: Part,
    *,
    key: str,
    clicks: Text = MAP_WORD,
    last_step: int = 0,
    position: Number[int] | None = None,
    opens: Literal["last"] | int = 0,
) -> None:
    """A clicked word goes to the setting `clicks`."""

    def handle(name: str, value: Any) -> None:
        if name == "lasso":
            workspace.set(ISOLATED, tuple(record["rows"][value].tolist()))
            workspace.reset(TSNE_STEP)
        else:
            workspace.set(clicks, space.spelling(value)[: clicks.longest])

    player.show(
        workspace,
        Picture(
            "word_map", pack(record), last_step=last_step, opens=opens, labels=LABELS, seconds=0.3
        ),
        key=key,
        position=position,
        on_event=handle,
    )


def display_controls(workspace: Workspace) -> None:
    controls.stops(workspace, MAP_SIZE, SIZES, resets=[ISOLATED])
    controls.segments(workspace, MAP_WORDS, resets=[ISOLATED])
    controls.segments(workspace, MAP_COLOUR)


def release_button(workspace: Workspace) -> None:
    if workspace.get(ISOLATED):
        label = md("Show all words")
        st.button(label, icon=":material/close:", on_click=workspace.reset, args=[ISOLATED])


def coloured(workspace: Workspace, space: WordVectors, grouping: Grouping, frames: Any) -> Part:
    """The record of a scatter of these words, coloured as the visitor chose."""
    record = parts.scatter(space, grouping.rows, frames) | {"rows": grouping.rows}
    if workspace.get(MAP_COLOUR) == "frequency":
        return record
    return record | {"groups": grouping.groups.astype(np.uint8), "legend": grouping.names}


def chosen_word(space: WordVectors, grouping: Grouping, word: str) -> Part:
    """Lights a word, links it to its neighbours and lists them."""
    place = {row: index for index, row in enumerate(grouping.rows.tolist())}
    found, row = queries.neighbours(space, word), space.find(word)
    note = tr("By cosine in all {dim} dimensions.", dim=space.vectors.shape[1])
    if row is None and isinstance(space, Embeddings):
        pieces = " ".join(piece for piece, _ in space.known_ngrams(word)[:6])
        note = tr("Not in the vocabulary. Built from n-grams such as {pieces}.", pieces=pieces)
    if not queries.doubt(space) and (rarity := queries.doubt(space, [word])):
        note += " " + tr(rarity)
    record: Part = {"links": [place[n.row] for n in found if n.row in place]}
    if row in place:
        record["lit"] = [place[row]]
    else:
        beside = (space.units[grouping.rows] @ space.vector(word)).argmax()
        record["guest"] = {"word": word, "beside": beside}
        note += " " + tr("It is drawn beside the nearest word on the map.")
    return record | {"ranking": parts.ranking(tr("Nearest to “{word}”", word=word), found, note)}


def _map_record(workspace: Workspace, space: WordVectors, laid_out: WordMap) -> Part:
    projection, run = laid_out.projection, laid_out.projection.convergence
    frames = parts.fitted(projection.points[None] if run is None else run.frames, each=True)
    record = coloured(workspace, space, laid_out.grouping, frames)
    sizes = {"shown": frames.shape[1], "all": len(space.words)}
    facts = [tr("{shown:,} of {all:,} words", **sizes)]
    chosen = workspace.get(MAP_WORDS) == "clustered" and not workspace.get(ISOLATED)
    if chosen and sizes["shown"] < sizes["all"]:
        facts = [tr("{shown:,} best clustered of {all:,} words", **sizes)]
    if run is None:
        shares = " + ".join(f"{share:.0%}" for share in projection.explained)
        facts.append(tr("variance explained {shares}", shares=shares))
    if laid_out.trustworthiness is not None:
        facts.append(tr("trustworthiness {score:.2f} of 1", score=laid_out.trustworthiness))
    if run is None:
        return record | {"captions": [" · ".join(facts)]}
    record["islands"] = "legend" in record and frames.shape[1] <= MOST_WORDS_WITH_HALOS
    moments = [
        tr("iteration {number}, KL divergence {divergence:.2f}", number=number, divergence=value)
        for number, value in zip(run.iterations.tolist(), run.divergences.tolist(), strict=True)
    ]
    return record | {"captions": [*moments[:-1], " · ".join([*facts, moments[-1]])]}


def _converging(job: Job) -> None:
    if isinstance(points := job.progress.snapshot, np.ndarray):
        charts.show(parts.converging(points), "t-SNE")
