"""The learning curve against the n-grams, beside what the model writes, live and afterwards."""

import html
from functools import partial
from typing import TYPE_CHECKING, cast

import streamlit as st

from core.errors import Message
from core.lm.transformer.baselines import Baselines
from core.lm.transformer.record import Check, best_check
from core.locales import tr
from core.pictures.palette import BLUE, GREY, ORANGE
from ui.frame import charts, shell
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.jobs.client import LiveView
from ui.jobs.job import Job
from ui.language_model import onward, results
from ui.language_model.figures import learning_curves
from ui.language_model.settings import OWN
from ui.shared.transformer import results as neural
from ui.shared.transformer.settings import ROUNDS

if TYPE_CHECKING:
    from core.lm.transformer.model import TransformerModel

OVERFIT = 1.01  # the validation loss must have risen by this factor to be worth a warning
SAMPLE_CHARACTERS = 160
_SAMPLE = (
    '<div style="border-left:4px solid {colour};background:#8881;border-radius:6px;'
    'padding:4px 12px;margin-bottom:6px"><small style="opacity:.75;font-weight:600">{title}</small>'
    '<div class="written" style="font-size:1.1rem;line-height:1.3;overflow-wrap:anywhere">{text}'
    "</div></div>"
)


def show(workspace: Workspace, pinned: Workspace | None) -> None:
    ngrams = None
    with shell.guard():  # the transformer does not have to wait for them
        ngrams = results.baselines(workspace)
    a = None if pinned is None else neural.transformer(pinned, live=live())
    model = neural.transformer(workspace, live=live(ngrams, a))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(" ".join(map(md, verdict(model, ngrams, a))), width="stretch")
        st.button(
            _more_training_label(model),
            icon=":material/play_arrow:",
            type="primary" if model.stopped else "secondary",
            disabled=not model.stopped and workspace.get(ROUNDS) == ROUNDS.high,
            on_click=neural.more_training(workspace, model),
        )
        onward.write_button(workspace, OWN)
    _draw(model, ngrams, a)
    if ngrams is not None:
        scores = [md(score) for score in _test_scores(model, ngrams)]
        st.caption(" · ".join(scores if a is None else ["**B**", *scores]))


def _more_training_label(model: TransformerModel) -> str:
    if not model.stopped:
        return tr("Train more")
    return tr("Start again") if model.run is None else tr("Continue")


def live(ngrams: Baselines | None = None, a: TransformerModel | None = None) -> LiveView:
    return partial(_draw_job, ngrams, a)


def verdict(
    model: TransformerModel, ngrams: Baselines | None, a: TransformerModel | None = None
) -> list[Message]:
    sentences = []
    if a is not None:
        sentences.append(_against_pinned(model, a))
    elif ngrams is not None:
        sentences.append(_against_ngrams(model.bits_per_character, ngrams))
    if model.stopped and model.run is None:
        steps = {"step": model.checks[-1].step, "steps": model.recipe.total_steps}
        sentences.append(Message("It was saved at step {step:,} of {steps:,}.", **steps))
    best = best_check(model.checks)
    if model.checks[-1].validation_bits > best.validation_bits * OVERFIT:
        sentences.append(
            Message(
                "After step {step:,} it only learned its text by heart (overfitting), so the "
                "weights of that step are kept.",
                step=best.step,
            )
        )
    return sentences


def _against_ngrams(bits: float, ngrams: Baselines) -> Message:
    order = ngrams.best_order
    figures = {"ours": bits, "ngram": ngrams.test[order], "order": order}
    if bits < ngrams.test[order]:
        return Message(
            "**The transformer wins** on the test text: {ours:.3f} bits per character against "
            "{ngram:.3f} for the best n-gram.",
            **figures,
        )
    return Message(
        "**The {order}-gram wins** on the test text: {ngram:.3f} bits per character against "
        "{ours:.3f}. Counting is hard to beat with little text or little training.",
        **figures,
    )


def _against_pinned(b: TransformerModel, a: TransformerModel) -> Message:
    return Message(
        "Bits per character on each run's test text: **A {a:.3f}**, **B {b:.3f}**.",
        a=a.bits_per_character,
        b=b.bits_per_character,
    )


def _test_scores(model: TransformerModel, ngrams: Baselines) -> list[Message]:
    return [
        Message(
            "On the test text ({count:,} characters that neither trained the weights nor picked "
            "them): transformer {bits:.3f}",
            count=ngrams.test_characters,
            bits=model.bits_per_character,
        ),
        *(Message("{order}-gram {bits:.3f}", order=n, bits=it) for n, it in ngrams.test.items()),
    ]


def _draw_job(ngrams: Baselines | None, a: TransformerModel | None, job: Job) -> None:
    if so_far := cast("TransformerModel | None", job.progress.snapshot):
        _draw(so_far, ngrams, a)


def _draw(model: TransformerModel, ngrams: Baselines | None, a: TransformerModel | None) -> None:
    curves, samples = st.columns([6, 5], gap="medium")
    with curves:
        lines, best = ({}, None) if ngrams is None else (ngrams.validation, ngrams.best_order)
        pinned = None if a is None else a.checks
        figure = learning_curves(
            model.checks, model.recipe.total_steps, lines, pinned, best_order=best
        )
        charts.show(figure, "learning-curves")
    samples.html("".join(_over_time(model) if a is None else _side_by_side(a, model)))
    st.caption(
        md(
            "Bits per character measure surprise: lower is better. The validation text is never "
            "trained on. An n-gram predicts by counting what followed the last n − 1 tokens."
        )
    )


def _over_time(model: TransformerModel) -> list[str]:
    checks, best = model.checks, best_check(model.checks)
    kept, last = checks.index(best), len(checks) - 1
    places = sorted({0, min(1, last), kept if kept < last else last // 2, last})
    return [
        sample_box(checks[at], BLUE if at == kept else GREY, "★" * (at == kept)) for at in places
    ]


def _side_by_side(a: TransformerModel, b: TransformerModel) -> list[str]:
    """Each run at its first check after step 0, and with the weights that are kept."""
    runs = (a.checks, ORANGE, "A"), (b.checks, BLUE, "B")
    early = [sample_box(it[1], colour, f"{name} ·") for it, colour, name in runs if len(it) > 2]
    return early + [sample_box(best_check(it), colour, f"{name} ★") for it, colour, name in runs]


def sample_box(check: Check, colour: str, mark: str) -> str:
    title = tr("What it writes after {step:,} {step:step|steps}", step=check.step)
    text = " ".join(check.sample.split())[:SAMPLE_CHARACTERS]
    return _SAMPLE.format(colour=colour, title=f"{mark} {title}", text=html.escape(text) + " …")
