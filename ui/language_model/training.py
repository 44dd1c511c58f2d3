"""The learning curves beside what the model writes, while it trains and after."""

import html
from collections.abc import Sequence
from functools import partial
from typing import cast

import streamlit as st

from core.errors import Message
from core.lm.transformer.record import Check, best_check
from core.locales import tr
from core.pictures.palette import ORANGE
from ui.frame import charts
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.jobs.client import LiveView
from ui.jobs.job import Job
from ui.language_model.figures import learning_curves
from ui.shared.transformer import results as neural
from ui.shared.transformer.settings import ROUNDS

OVERFIT = 0.02  # nats by which the held-out loss must have risen to be worth a warning
_SAMPLE = (
    '<div style="border-left:4px solid {colour};background:#8881;border-radius:6px;'
    'padding:6px 12px;margin-bottom:8px"><small style="opacity:.75;font-weight:600">{title}</small>'
    '<div class="written" style="font-size:1.2rem;line-height:1.35;overflow-wrap:anywhere">{text}'
    "</div></div>"
)


def show(workspace: Workspace) -> None:
    model = neural.transformer(workspace, live=live(workspace))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(md(verdict(model.run.checks, model.parameter_count)), width="stretch")
        st.button(
            tr("Continue") if model.stopped else tr("Train more"),
            icon=":material/play_arrow:",
            type="primary" if model.stopped else "secondary",
            disabled=not model.stopped and workspace.get(ROUNDS) == ROUNDS.high,
            on_click=neural.more_training(workspace, model),
        )
    _draw(model.run.checks, neural.recipe(workspace).total_steps)


def live(workspace: Workspace) -> LiveView:
    return partial(_draw_job, neural.recipe(workspace).total_steps)


def verdict(checks: Sequence[Check], parameters: int) -> Message:
    best = best_check(checks)
    if checks[-1].held_out_loss > best.held_out_loss + OVERFIT:
        return Message(
            "After step **{step:,}** it only learned its text by heart (overfitting): the held-out "
            "loss rose from {loss:.2f} again. The weights of that step are kept.",
            step=best.step,
            loss=best.held_out_loss,
        )
    return Message(
        "With {parameters:,} parameters, the loss on text it never saw went from {first:.2f} to "
        "**{loss:.2f}**.",
        parameters=parameters,
        first=checks[0].held_out_loss,
        loss=best.held_out_loss,
    )


def _draw_job(total_steps: int, job: Job) -> None:
    if checks := cast(Sequence[Check], job.progress.snapshot):
        _draw(checks, total_steps)


def _draw(checks: Sequence[Check], total_steps: int) -> None:
    curves, samples = st.columns([6, 5], gap="medium")
    with curves:
        charts.show(learning_curves(checks, total_steps), "learning-curves")
    best, last = best_check(checks), len(checks) - 1
    middle = checks.index(best) if 1 < checks.index(best) < last else last // 2
    shown = [checks[place] for place in sorted({0, min(1, last), middle, last})]
    samples.html("".join(_sample(check, check == best) for check in shown))


def _sample(check: Check, is_kept: bool) -> str:
    title = tr("What it writes after {step:,} steps", step=check.step) + " ★" * is_kept
    text = " ".join(check.sample.split())
    return _SAMPLE.format(
        colour=ORANGE if is_kept else "#8886", title=title, text=html.escape(text[:200]) + "…"
    )
