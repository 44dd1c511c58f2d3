"""Each level's candidates in rank order with the cut line, and a quiz on where it falls."""

import math
from collections.abc import Collection, Mapping

import streamlit as st

from core.decoding import Hypothesis, Search
from core.decoding.quiz import DECOYS, Question, make_question
from core.decoding.record import Level
from core.errors import Message
from core.locales import tr
from core.pictures.palette import visible
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.frame import player
from ui.frame.settings import SEED
from ui.frame.text import md, verbatim
from ui.frame.workspace import Workspace
from ui.search.settings import QUESTION
from ui.shared.decoding.models import Writer
from ui.shared.decoding.probabilities import from_log
from ui.shared.decoding.settings import TREE_STEP
from ui.shared.decoding.tree import FATES, continuation

_OPTIONS_STYLE = """<style>
.st-key-beam-options label { align-items: center; padding: 0.55rem 0.8rem; border-radius: 0.5rem; }
.st-key-beam-options label { width: 100%; background: #8881; border: 1px solid #8883; }
.st-key-beam-options label:has(:checked) { background: #0f80c422; border-color: #0f80c4; }
.st-key-beam-options p { font-size: 1.25rem; line-height: 1.5rem; }
</style>"""
_LABELS = FATES | {
    "title": Message("Step {step}: the best of {count:,} candidates"),
    "start": Message("The search starts from the prompt alone. Step forward to extend it."),
    "prefix": Message("Prefix"),
    "token": Message("Next token"),
    "before": Message("So far"),
    "step": Message("This step"),
    "total": Message("Product"),
    "log": Message("Log-probability"),
    "cut": Message("the cut: width {width}"),
    "guessed": Message("your guess"),
}


def show(workspace: Workspace, writer: Writer, search: Search) -> None:
    start = {"step": 0, "rows": []}
    levels = [_level(writer, level, step) for step, level in enumerate(search.levels, 1)]
    player.show(
        workspace,
        Picture(
            "candidates",
            _record(writer, search, [start, *levels]),
            last_step=len(levels),
            opens="last",
            labels=_LABELS,
            seconds=2.0,
        ),
        position=TREE_STEP,
    )


def quiz(workspace: Workspace, writer: Writer, search: Search) -> None:
    number = workspace.get(QUESTION)
    question = make_question(search, seed=workspace.get(SEED) + number)
    if question is None:
        st.info(md("This search pruned nothing, so there is nothing to guess. Narrow the beam."))
        return
    asking, answering = st.columns([2, 3], gap="large")
    with asking, st.form(f"quiz-{hash(question)}", border=False):
        guess = _ask(writer, question)
        with st.container(horizontal=True):
            revealed = st.form_submit_button(tr("Reveal the survivors"), type="primary")
            following = (number + 1) % QUESTION.high
            st.form_submit_button(
                tr("Another step"), on_click=workspace.set, args=[QUESTION, following]
            )
    with answering:
        if revealed:
            _answer(workspace, writer, search, question, guess)
        else:
            st.info(md("Each line gives the prefix's probability so far × the next token's."))


def _ask(writer: Writer, question: Question) -> list[int]:
    st.markdown(
        md(
            "**Step {step}: which {count} of these survive the cut?**",
            step=question.step,
            count=len(question.survivors),
        )
    )
    guess = []
    st.html(_OPTIONS_STYLE)
    with st.container(gap="xxsmall", key="beam-options"):
        for place, option in enumerate(question.options):
            row = _row(writer, option.path)
            prefix, token = (
                verbatim(str(row["prefix"]).strip()),
                verbatim(visible(str(row["token"]))),
            )
            label = f"… {prefix} → **{token}** &ensp; :gray[{row['before']} × {row['step']}]"
            if st.checkbox(label, key=f"guess-{hash(question)}-{place}", width="stretch"):
                guess.append(place)
    return guess


def _answer(
    workspace: Workspace, writer: Writer, search: Search, question: Question, guess: list[int]
) -> None:
    level = search.levels[question.step - 1]
    reason = question.reason
    if question.is_right(guess):
        st.success(md("You have them all. {reason}", reason=reason), icon=":material/check:")
    else:
        found = len(question.survivors.intersection(guess))
        text = md(
            "Survivors found: {found} of {count}. Wrong picks: {wrong}. {reason}",
            found=found,
            count=len(question.survivors),
            wrong=len(guess) - found,
            reason=reason,
        )
        st.warning(text, icon=":material/close:")
    guessed = [question.options[place].path for place in guess]
    record = _record(writer, search, [_level(writer, level, question.step, guessed)])
    player.show(workspace, Picture("candidates", record, labels=_LABELS), key="answer")


def _record(writer: Writer, search: Search, levels: list[Mapping[str, object]]) -> bytes:
    record = {"prompt": writer.prompt, "width": search.width, "reason": tr(search.reason)}
    return pack(record | {"levels": levels})


def _level(
    writer: Writer, level: Level, step: int, guessed: Collection[Hypothesis] = ()
) -> dict[str, object]:
    best = level.candidates[0].path.log_prob
    rows = [
        _row(writer, candidate.path)
        | {
            "fate": candidate.fate,
            "share": math.exp(candidate.path.log_prob - best),
            "guessed": candidate.path in guessed,
        }
        for candidate in level.candidates[: level.cut + DECOYS]
    ]
    return {"step": step, "count": level.considered, "cut": level.cut, "rows": rows}


def _row(writer: Writer, path: Hypothesis) -> dict[str, object]:
    parent = path.first(len(path.tokens) - 1)
    return {
        "prefix": continuation(writer.model, writer.prompt_ids, parent.tokens),
        "token": writer.model.label(path.tokens[-1]),
        "before": from_log(parent.log_prob),
        "step": from_log(path.step_log_probs[-1]),
        "total": from_log(path.log_prob),
        "log": f"{path.log_prob:.3f}",
    }
