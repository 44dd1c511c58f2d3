"""The sub-views. Each adds its controls to the page's row, then draws."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.errors import Message
from core.pictures.one_step import descent, one_hot, pieces
from ui.frame import charts, controls, player
from ui.frame.kinds import Choice, Setting, Text
from ui.frame.settings import LANGUAGE, SEED
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.one_step import results, settings
from ui.one_step.figures import growth_figure
from ui.one_step.settings import FIRST, NEGATIVES, RADIUS, SECOND, Word
from ui.shared.tokenizer.results import tokenizer


def softmax_step(workspace: Workspace, row: DeltaGenerator) -> None:
    _step_controls(workspace, row)
    picture = workspace.run(descent.phases_picture, results.runs(workspace))
    player.show(workspace, picture, key="softmax", position=settings.PHASE)


def sampled_step(workspace: Workspace, row: DeltaGenerator) -> None:
    with _step_controls(workspace, row):
        controls.slider(workspace, NEGATIVES)
    picture = workspace.run(descent.phases_picture, results.runs(workspace))
    player.show(workspace, picture, key="sampled", position=settings.SAMPLED_PHASE)


def hundred_steps(workspace: Workspace, row: DeltaGenerator) -> None:
    with _step_controls(workspace, row):
        if controls.toggle(workspace, settings.SAMPLED):
            controls.slider(workspace, NEGATIVES)
    picture = workspace.run(descent.motion_picture, results.runs(workspace))
    player.show(workspace, picture, position=settings.STEPS_TAKEN)


def cosines(workspace: Workspace, row: DeltaGenerator) -> None:
    more = _learning_controls(workspace, row)
    learning = results.learning(workspace)
    with more:
        first = _pick_word(workspace, FIRST, learning.words)
        second = _pick_word(workspace, SECOND, [word for word in learning.words if word != first])

    def choose(_: str, pair: list[int]) -> None:
        workspace.set(FIRST, learning.words[pair[0]])
        workspace.set(SECOND, learning.words[pair[1]])

    picture = workspace.run(one_hot.cosines_picture, learning, first, second)
    player.show(workspace, picture, position=settings.FRAME, on_event=choose)


def lookup(workspace: Workspace, row: DeltaGenerator) -> None:
    _learning_controls(workspace, row)
    picture = one_hot.lookup_picture(results.learning(workspace))
    player.show(workspace, picture, position=settings.LOOKED_UP)


def fasttext(workspace: Workspace, row: DeltaGenerator) -> None:
    with row:
        controls.text(workspace, settings.PIECES_TEXT, label_visibility="collapsed")
        more = controls.more()
    with more:
        _pick_example(workspace, settings.PIECES_EXAMPLE, settings.PIECES_TEXT, settings.CUT_WORD)
    words = results.words_to_cut(workspace)
    with more:
        word = _pick_word(workspace, settings.CUT_WORD, words)
        shortest = controls.slider(workspace, settings.SHORTEST)
        controls.slider(workspace, settings.LONGEST, low=shortest)
        controls.slider(workspace, RADIUS)
        controls.number(workspace, SEED)
    step, bpe = results.pieces(workspace), tokenizer(workspace)
    tokens = [bpe.labels[token] for token in bpe.encode(word)]

    def cut(_: str, place: int) -> None:
        workspace.set(settings.CUT_WORD, step.toy.words[step.toy.ids[place]])

    picture = pieces.picture(step, tokens, bpe.vocabulary_size)
    player.show(workspace, picture, position=settings.PIECES_PHASE, on_event=cut)


def growth(workspace: Workspace, row: DeltaGenerator) -> None:
    counted, options = results.growth(workspace), results.growth_options(workspace)
    vocabulary = tokenizer(workspace).vocabulary_size
    figure = growth_figure(counted, vocabulary, options["shortest"], options["longest"])
    charts.show(figure, "ngram-growth")
    st.markdown(
        md(
            "An n-gram is a run of n characters. New words bring new ones, so their number cannot "
            "be known in advance, and fastText hashes them into a table of fixed size. BPE's "
            "vocabulary has the size you chose."
        )
    )
    if not counted.whole_corpus:
        read = int(counted.words_read[-1])
        st.caption(md("This counts only {count:,} of the corpus's words.", count=read))


def _step_controls(workspace: Workspace, row: DeltaGenerator) -> DeltaGenerator:
    steps = settings.PHASE, settings.SAMPLED_PHASE, settings.STEPS_TAKEN
    with row:
        controls.text(workspace, settings.TEXT, resets=steps, label_visibility="collapsed")
        more: DeltaGenerator = controls.more()
    with more:
        _pick_example(workspace, settings.EXAMPLE, settings.TEXT, settings.CENTRE, *steps)
    words = results.toy(workspace, settings.TEXT).words
    with more:
        _pick_word(workspace, settings.CENTRE, words, resets=steps)
        controls.slider(workspace, RADIUS)
        controls.slider(workspace, settings.RATE)
        controls.number(workspace, SEED)
    return more


def _learning_controls(workspace: Workspace, row: DeltaGenerator) -> DeltaGenerator:
    text, steps = settings.TRAINING_TEXT, (settings.FRAME, settings.LOOKED_UP)
    with row:
        more: DeltaGenerator = controls.more()
    with more:
        _pick_example(workspace, settings.SYNONYM_EXAMPLE, text, FIRST, SECOND, *steps)
        controls.text(workspace, text, lines=4, resets=steps)
        # The words are sorted by what they learn, so another run may put another in the same row.
        controls.slider(workspace, settings.DIMENSIONS, resets=[settings.LOOKED_UP])
        controls.slider(workspace, RADIUS, resets=[settings.LOOKED_UP])
        controls.number(workspace, SEED, resets=[settings.LOOKED_UP])
    return more


def _pick_example(workspace: Workspace, example: Choice, text: Text, *resets: Setting[Any]) -> None:
    """While the text is typed, the menu says so, and every example can be picked afresh."""
    in_chinese, current = workspace.get(LANGUAGE) == "zh", workspace.get(example)
    options = {
        code: label
        for code, label in example.options.items()
        if code == current or not in_chinese or any(c > "\u2e7f" for c in str(label))
    }
    if workspace.chosen(text) is not None:
        current, options = "typed", {"typed": Message("The text that you typed"), **options}
    menu = replace(example, default=current, options=options)
    controls.select(workspace, menu, store=partial(workspace.set, example), resets=(text, *resets))


def _pick_word(workspace: Workspace, setting: Word, words: Sequence[str], **options: Any) -> str:
    return controls.select(workspace, setting, labels={word: word for word in words}, **options)
