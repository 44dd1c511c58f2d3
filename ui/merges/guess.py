"""The learner guesses BPE's next merge."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.bpe.quiz import Question, questions, score
from core.bpe.word_table import WordTable, word_table
from core.errors import Message, UserError
from core.locales import tr
from core.memory.bpe import training_seconds
from core.pictures.merges import guess_picture
from ui.frame import player, report_entries
from ui.frame.stamps import forget_if_changed
from ui.frame.workspace import Workspace
from ui.merges.settings import GUESSES, QUESTION, QUIZ_SEED, QUIZ_STAMP
from ui.shared.tokenizer import picker
from ui.shared.tokenizer.results import bpe_bytes, tokenizer, unit_of


def show(workspace: Workspace, row: DeltaGenerator) -> None:
    seed = workspace.get(QUIZ_SEED)
    with row:
        picker.unit_and_size(workspace)
        following = [QUIZ_SEED, (seed + 1) % QUIZ_SEED.high]
        st.button(tr("New questions"), "merge-quiz", on_click=workspace.set, args=following)
    asked = quiz(workspace)
    forget_if_changed(workspace, QUIZ_STAMP, (seed, asked), GUESSES, QUESTION)
    guessed = guesses(workspace, asked)
    right, answered = score(asked, guessed)
    with row:
        title = Message("Guess the next merge")
        report_entries.score_button(workspace, title, right=right, asked=answered)

    def on_event(_: str, options: Any) -> None:
        workspace.set(GUESSES, "".join("-" if one is None else str(one) for one in options))

    picture = guess_picture(
        tokenizer(workspace), asked, guessed, distinct_words=_table(workspace).distinct, seed=seed
    )
    player.show(workspace, picture, position=QUESTION, on_event=on_event)


def quiz(workspace: Workspace) -> list[Question]:
    seed = workspace.get(QUIZ_SEED)
    asked = workspace.run(questions, tokenizer(workspace), _table(workspace), seed=seed)
    if not asked:
        raise UserError(
            "There is nothing to guess: no merge has a clear winner that shows in short words. "
            "Use a larger vocabulary, or a corpus with more words."
        )
    return asked


def guesses(workspace: Workspace, asked: Sequence[Question]) -> list[int | None]:
    signs = workspace.get(GUESSES).ljust(len(asked))
    return [
        int(sign) if sign in map(str, range(len(question.options))) else None
        for question, sign in zip(asked, signs, strict=False)
    ]


def _table(workspace: Workspace) -> WordTable:
    return workspace.job(
        partial(word_table, workspace.corpus.text, unit_of(workspace)),
        label=Message("Finding the commonest words"),
        memory=bpe_bytes(workspace),
        seconds=training_seconds(workspace.corpus.text),
    )
