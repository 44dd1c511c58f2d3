"""The Sampling page's three pictures."""

import math

import streamlit as st

from core.arrays import Doubles
from core.decoding import Hypothesis
from core.decoding.sampling import Draw
from core.decoding.strategies import Runs
from core.errors import Message
from core.locales import tr
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.frame import charts, player
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.sampling import results
from ui.sampling.settings import DRAW, RUN, TEMPERATURE, TOP_K, TOP_P
from ui.shared.decoding.figures import tally_figure
from ui.shared.decoding.models import Writer
from ui.shared.decoding.probabilities import from_log, written
from ui.shared.decoding.settings import BEAM_WIDTH
from ui.shared.decoding.tree import prompt_end

_DRAW_LABELS = {
    "logit": Message("Logit"),
    "others": Message("all others"),
    "cut": Message("cut"),
    "entropy": Message("Entropy"),
    "bits": Message("{bits} bits"),
    "left": Message("{count:,} left"),
    "waiting": Message("Each token owns a stretch of 0 to 1. Step forward to draw a number."),
    "number": Message("drew {number}"),
}
_STRATEGY_LABELS = {
    "log": Message("Log-probability per token"),
    "repetition": Message("Repetition"),
    "diversity": Message("Diversity"),
    "unlikely": Message("unlikely"),
    "likely": Message("likely"),
    "run": Message("Run {run} of {runs}. The figures cover all the runs."),
}


def draw_by_draw(workspace: Workspace, writer: Writer) -> None:
    generation = results.generation(workspace, writer)
    if not generation.draws:
        st.info(md("No token can follow this prompt. Allow the end token, or change the prompt."))
        return
    stages = [
        tr("Softmax"),
        tr("Temperature {value:g}", value=workspace.get(TEMPERATURE)),
        _top_k_name(workspace),
        _top_p_name(workspace),
    ]
    record = {
        "prompt": writer.prompt,
        "stages": stages,
        "draws": [_draw(writer, draw) for draw in generation.draws],
    }
    player.show(
        workspace,
        Picture(
            "draws", pack(record), last_step=len(generation.draws), labels=_DRAW_LABELS, seconds=1.6
        ),
        position=DRAW,
    )


def thousand_draws(workspace: Workspace, writer: Writer) -> None:
    tally = results.thousand_draws(workspace, writer)
    st.markdown(
        md(
            "The token after the prompt, drawn 1,000 times. "
            "About 19 bars in 20 should end within their whiskers."
        )
    )
    charts.show(tally_figure(tally, [writer.model.label(token) for token in tally.head]), "draws")


def four_strategies(workspace: Workspace, writer: Writer) -> None:
    compared = results.strategies(workspace, writer)
    named = [
        (tr("Greedy"), compared.greedy),
        (tr("Beam, width {width}", width=workspace.get(BEAM_WIDTH)), compared.beam),
        (_top_k_name(workspace), compared.top_k),
        (_top_p_name(workspace), compared.top_p),
    ]
    record = {
        "prompt": prompt_end(writer.prompt),
        "strategies": [_strategy(writer, name, runs) for name, runs in named],
    }
    player.show(
        workspace,
        Picture(
            "strategies",
            pack(record),
            last_step=len(compared.top_k.paths) - 1,
            labels=_STRATEGY_LABELS,
            seconds=3.0,
        ),
        position=RUN,
    )
    st.caption(
        md(
            "Repetition is the share of a text's token pairs that it has used before. "
            "Diversity is the share of all the runs' token pairs that are different."
        )
    )


def _top_k_name(workspace: Workspace) -> str:
    top_k = workspace.get(TOP_K)
    return tr("Top-k {value}", value=top_k) if top_k else tr("Top-k off")


def _top_p_name(workspace: Workspace) -> str:
    top_p = workspace.get(TOP_P)
    return tr("Top-p {value:g}", value=top_p) if top_p < 1 else tr("Top-p off")


def _draw(writer: Writer, draw: Draw) -> dict[str, object]:
    def row(label: str | None, logit: str, probs: Doubles) -> dict[str, object]:
        shown = [written(probability) for probability in probs]
        return {"label": label, "logit": logit, "probs": probs.tolist(), "written": shown}

    rows = [
        row(writer.model.label(token), f"{logit:.2f}", probs)
        for token, logit, probs in zip(draw.head, draw.logits, draw.probs.T, strict=True)
    ]
    if draw.possible[0] > len(rows):
        rows.append(row(None, "", draw.rest))
    return {
        "rows": rows,
        "drawn": draw.head.tolist().index(draw.token),
        "number": draw.number,
        "span": draw.span,
        "edges": draw.edges.tolist(),
        "possible": draw.possible,
        "entropies": [f"{bits:.2f}" for bits in draw.entropies],
    }


def _strategy(writer: Writer, name: str, runs: Runs) -> dict[str, object]:
    return {
        "name": name,
        "texts": [_pieces(writer, path) for path in runs.paths],
        "log": f"{runs.log_prob_per_token:.2f}",
        "repetition": f"{runs.repetition:.0%}",
        "diversity": f"{runs.diversity:.0%}",
    }


def _pieces(writer: Writer, path: Hypothesis) -> list[tuple[str, float, str]]:
    return [
        (writer.model.label(token), math.exp(log_prob), from_log(log_prob))
        for token, log_prob in zip(path.tokens, path.step_log_probs, strict=True)
    ]
