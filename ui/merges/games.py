"""The learner's turn: guess BPE's next merge, or choose every merge by hand."""

import re
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.bpe import TrainedTokenizer, Unit, train_bpe
from core.bpe.by_hand import merge_by_hand
from core.bpe.quiz import questions
from core.bpe.word_table import WordTable, word_table
from core.corpus.samples import load_sample
from core.errors import Message, UserError
from core.locales import tr
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.frame import controls, player
from ui.frame.settings import SEED
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.merges.settings import HAND_TEXT, SMALL_CORPUS
from ui.shared.tokenizer import picker as merge_controls
from ui.shared.tokenizer import results as tokens
from ui.shared.tokenizer.settings import CHOICES, QUESTION, unit_of

PAIRS_OFFERED = 24

_WORD_LABELS = {
    "words": Message("The words, and how often each occurs"),
    "more_words": Message("and {count} other words"),
}
GUESS_LABELS = _WORD_LABELS | {
    "ask": Message("Which pair is merge {step}?"),
    "hint": Message("Point at a pair to find it in the words. Click to answer."),
    "right": Message("Right."),
    "close": Message("Right count, but it lost the tie."),
    "wrong": Message("Not this time."),
    "reason": Message("The winner occurs {best} times in the corpus, more than any other pair."),
    "yours": Message("Yours occurs {count} times."),
    "tie": Message("Several pairs occur {best} times. Of those, the one with the lowest ids wins."),
    "next": Message("Next question"),
    "score": Message("{right} right of {asked}"),
}
HAND_LABELS = _WORD_LABELS | {
    "choose": Message("Click the pair to merge next"),
    "finished": Message("Every word is one token."),
    "yours": Message("Your merges"),
    "instead": Message("BPE would take"),
    "agrees": Message("BPE agrees"),
    "equal": Message("as good as BPE's"),
    "length": Message("Length of the text in tokens"),
    "you": Message("You"),
    "none_yet": Message("None yet. Can you shorten the text faster than BPE?"),
}


def guess(workspace: Workspace, row: DeltaGenerator) -> None:
    with row:
        merge_controls.unit(workspace)
        seed = controls.number(workspace, SEED, width=140, resets=[QUESTION])
    tokenizer = tokens.tokenizer(workspace)
    asked = questions(tokenizer, seed=seed)
    if not asked:
        raise UserError(
            "No merge had a rival, so there is nothing to guess. "
            "Use a larger vocabulary or a longer corpus."
        )
    table = workspace.job(
        partial(word_table, workspace.corpus.text, tokenizer.unit),
        label=Message("Finding the commonest words"),
        memory=tokens.bpe_bytes(workspace),
    )
    player.show(
        workspace,
        Picture(
            "merge_guess",
            workspace.run(guess_record, tokenizer, table, seed),
            last_step=len(asked) - 1,
            labels=GUESS_LABELS,
            seconds=4,
        ),
        position=QUESTION,
    )


def guess_record(tokenizer: TrainedTokenizer, table: WordTable, seed: int) -> bytes:
    asked = questions(tokenizer, seed=seed)
    return pack(
        {
            "labels": tokenizer.labels[: len(tokenizer.alphabet) + asked[-1].step],
            "counts": table.counts,
            "leftOut": table.left_out,
            "questions": [vars(one) | {"words": table.rows(tokenizer, one.step)} for one in asked],
        }
    )


def by_hand(workspace: Workspace, row: DeltaGenerator) -> None:
    choices = hand_choices(workspace)

    def choose(pairs: list[tuple[int, int]]) -> None:
        written = ".".join(f"{left}-{right}" for left, right in pairs)
        if len(written) <= CHOICES.longest:
            workspace.set(CHOICES, written)

    def on_event(_: str, pair: Any) -> None:
        choose([*choices, (pair[0], pair[1])])

    with row:
        merge_controls.unit(workspace)
        controls.segments(workspace, HAND_TEXT, resets=[CHOICES])
        st.button(tr("Undo"), on_click=choose, args=[choices[:-1]], disabled=not choices)
        st.button(
            tr("Start again"), "hand-restart", on_click=choose, args=[[]], disabled=not choices
        )
    record = workspace.run(hand_record, hand_text(workspace), unit_of(workspace), choices)
    player.show(workspace, Picture("merge_hand", record, labels=HAND_LABELS), on_event=on_event)
    if workspace.get(HAND_TEXT) == "hug" and unit_of(workspace) == "char":
        st.caption(
            md(
                "Simplified accounts merge `un`, `pun`, `ug`. BPE starts with `pu`, because pug "
                "and pun both hold it: 5 + 12 = 17 times, against 12 for `un`."
            )
        )


def hand_text(workspace: Workspace) -> str:
    if workspace.get(HAND_TEXT) == "hug":
        return load_sample("hug").text
    return workspace.corpus.text[:SMALL_CORPUS]


def hand_choices(workspace: Workspace) -> list[tuple[int, int]]:
    pairs = re.findall(r"([0-9]+)-([0-9]+)", workspace.get(CHOICES))
    return [(int(left), int(right)) for left, right in pairs]


def hand_record(text: str, unit: Unit, choices: list[tuple[int, int]]) -> bytes:
    made, table = merge_by_hand(text, choices, unit=unit), word_table(text, unit)
    sizes = train_bpe(text, merges=len(choices), unit=unit).history.sizes
    return pack(
        {
            "labels": made.tokenizer.labels,
            "words": table.rows(made.tokenizer, len(choices)),
            "counts": table.counts,
            "leftOut": table.left_out,
            "candidates": sorted(made.candidates[:PAIRS_OFFERED]),  # by id: no hint in the order
            "turns": made.turns,
            "sizes": {"start": sizes[0], "yours": made.size, "bpe": sizes[-1]},
        }
    )
