"""Guess which candidates of one level survive the cut."""

from dataclasses import dataclass, field
from typing import cast

import streamlit as st

from core.decoding import Hypothesis, Search
from core.decoding.quiz import Question, factors, make_question
from core.errors import Message
from core.locales import tr
from core.pictures.palette import visible
from core.pictures.search import answer_picture
from core.pictures.tree.texts import Speller
from ui.frame import player, report_entries
from ui.frame.text import md, verbatim
from ui.frame.workspace import Workspace
from ui.search.settings import QUESTION
from ui.shared.decoding.settings import DRAW_SEED

_OPTIONS_STYLE = """<style>
.st-key-beam-options label { align-items: center; padding: 0.45rem 0.8rem; border-radius: 0.5rem; }
.st-key-beam-options label { width: 100%; background: #8881; border: 1px solid #8883; }
.st-key-beam-options label:has(:checked) { background: #0f80c422; border-color: #0f80c4; }
.st-key-beam-options p { font-size: 1.2rem; line-height: 1.5rem; }
</style>"""


@dataclass(frozen=True)
class Answers:
    """A visitor's score. Only the first answer to a level counts, however it is shuffled."""

    is_right: dict[frozenset[Hypothesis], bool] = field(default_factory=dict)
    latest: tuple[Question, list[int]] | None = None

    def adding(self, question: Question, guess: list[int]) -> Answers:
        level = frozenset(option.path for option in question.options)
        return Answers({level: question.is_right(guess)} | self.is_right, (question, guess))


def answers(workspace: Workspace) -> Answers:
    return cast(Answers | None, workspace.kept("beam quiz")) or Answers()


def show(workspace: Workspace, speller: Speller, search: Search) -> None:
    number = workspace.get(QUESTION)
    question = make_question(search, seed=workspace.get(DRAW_SEED) + number)
    if question is None:
        text = md(
            "This search pruned nothing that is clearly worse than what it kept, so there is "
            "nothing to guess. Change the beam width or the prompt."
        )
        st.info(text)
        return

    def move_on() -> None:
        workspace.set(QUESTION, (number + 1) % QUESTION.high)
        workspace.keep("beam quiz", Answers(answers(workspace).is_right))

    asking, answering = st.columns([2, 3], gap="large")
    with asking, st.form(f"quiz-{hash(question)}", border=False):
        guess = _ask(speller, question)
        with st.container(horizontal=True):
            if st.form_submit_button(tr("Reveal the survivors"), type="primary"):
                workspace.keep("beam quiz", answers(workspace).adding(question, guess))
            st.form_submit_button(tr("Another step"), on_click=move_on)
    with answering:
        given = answers(workspace)
        if given.is_right:
            _score(workspace, given)
        if given.latest and given.latest[0] == question:
            _reveal(workspace, speller, search, *given.latest)
        else:
            text = md(
                "Each line gives the prefix's probability so far × the next token's. "
                "The highest products survive. A small number such as 0.0002 is written 2e-4."
            )
            st.info(text)


def _ask(speller: Speller, question: Question) -> list[int]:
    st.markdown(
        md(
            "**Step {step}: which {count} of these {count:survives|survive} the cut?**",
            step=question.step,
            count=len(question.survivors),
        )
    )
    guess = []
    st.html(_OPTIONS_STYLE)
    with st.container(gap="xxsmall", key="beam-options"):
        for place, option in enumerate(question.options):
            *before, last = option.path.tokens
            prefix = verbatim(speller.continuation(before).strip())
            token = verbatim(visible(speller.model.label(last)))
            label = "… {} → **{}** &ensp; :gray[{} × {}]".format(
                prefix, token, *factors(option.path)
            )
            if st.checkbox(label, key=f"guess-{hash(question)}-{place}", width="stretch"):
                guess.append(place)
    return guess


def _score(workspace: Workspace, given: Answers) -> None:
    right, asked = sum(given.is_right.values()), len(given.is_right)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(md("Score: {right:,} of {asked:,} right", right=right, asked=asked))
        report_entries.score_button(
            workspace, Message("Guess the survivors"), right=right, asked=asked
        )


def _reveal(
    workspace: Workspace, speller: Speller, search: Search, question: Question, guess: list[int]
) -> None:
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
    picture = answer_picture(speller, search, question.step, question.options, guessed)
    player.show(workspace, picture, key="answer")
