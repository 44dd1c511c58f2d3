"""Each draw of a sample through the filters, and four strategies side by side."""

import math
from collections.abc import Sequence

import numpy as np

from ...arrays import Doubles
from ...decoding import Hypothesis, Sample
from ...decoding.distribution import Filters
from ...decoding.notation import from_log, written
from ...decoding.sampling import Draw
from ...decoding.statistics import repeated_places
from ...decoding.strategies import RUNS, Runs, Strategies
from ...errors import Message, UserError
from ...lm.table import TableModel
from ..picture import Picture
from ..record import pack
from ..tree import pinned_text
from ..tree.pinned_text import Written
from ..tree.texts import Captions, Speller

_DRAW_LABELS = {
    "logit": Message("Logit"),
    "logitHelp": Message("The model's raw score. For an n-gram, the logarithm of the probability."),
    "table": Message("As written"),
    "others": Message("all others"),
    "cut": Message("cut"),
    "used": Message("Already in the text, so the penalty lowers it."),
    "entropy": Message("Entropy"),
    "entropyHelp": Message("How open the choice is: 0 bits for one token, 1 bit for a coin toss."),
    "bits": Message("{bits} bits"),
    "left": Message("{count:,} left"),
    "waiting": Message("Each token owns a stretch of 0 to 1. Step forward to draw a number."),
    "number": Message("drew {number}"),
}
_STRATEGY_LABELS = {
    "log": Message("Log-probability per token"),
    "repetition": Message("Repetition"),
    "diversity": Message("Diversity"),
    "repeated": Message("written before"),
    "bar": Message("longer bar: likelier token"),
    "run": Message("Run {run} of {runs}. The figures cover all the runs."),
}


def picture(sample: Sample) -> Picture:
    """The draws of what `sample` returned."""
    return draws_picture(Speller.of(sample.source), sample)


def draws_picture(speller: Speller, sample: Sample, *, pinned: Written | None = None) -> Picture:
    if not sample.draws:
        raise UserError(
            "No token can follow this prompt. Allow the end token, or change the prompt."
        )
    captions, stages = Captions(_DRAW_LABELS), _stages(sample.filters)
    # A table's numbers need not sum to 1, so they are shown as written before they are scaled.
    is_table = isinstance(speller.model, TableModel)
    if is_table:
        stages[0] = Message("Scaled to sum 1")
    text = [*speller.prompt_ids, *sample.path.tokens]
    draws = []
    for step, draw in enumerate(sample.draws, len(speller.prompt_ids)):
        used = text[:step] if sample.filters.repetition_penalty != 1 else []
        draws.append(_draw(speller, draw, list(stages), used, is_table))
    record = {
        "prompt": speller.prompt,
        "scores": "table" if is_table else "logit",
        "stages": [captions.add(name) for name in stages.values()],
        "draws": draws,
        "pinned": pinned and pinned_text.record(pinned, Written(speller, sample.path), captions),
    }
    return Picture(
        "draws", pack(record), last_step=len(draws), opens=1, labels=captions, seconds=1.6
    )


def strategies_picture(
    speller: Speller,
    compared: Strategies,
    names: Sequence[Sequence[Message]],
    *,
    pinned: tuple[Speller, Strategies] | None = None,
) -> Picture:
    """`names` holds, for each strategy, its name and then any remedies that it uses."""
    captions = Captions(_STRATEGY_LABELS)
    panels: list[dict[str, object]] = [
        {"names": [captions.add(name) for name in named], "b": _runs(speller, runs)}
        for named, runs in zip(names, compared.all, strict=True)
    ]
    if pinned:
        for panel, a, b in zip(panels, pinned[1].all, compared.all, strict=True):
            pairs = zip(a.paths, b.paths, strict=True)
            texts = ((Written(pinned[0], x), Written(speller, y)) for x, y in pairs)
            panel["pinned"] = [pinned_text.record(*both, captions) for both in texts]
            panel["a"] = _runs(pinned[0], a)
    record = pack({"prompt": speller.prompt_end, "panels": panels})
    return Picture(
        "strategies", record, last_step=RUNS - 1, counts_from=1, labels=captions, seconds=3.0
    )


def top_k_name(filters: Filters) -> Message:
    return Message("Top-k {value}", value=filters.top_k) if filters.top_k else Message("Top-k off")


def top_p_name(filters: Filters) -> Message:
    if filters.top_p is None or filters.top_p == 1:
        return Message("Top-p off")
    return Message("Top-p {value}", value=f"{filters.top_p:g}")


def optional_names(filters: Filters) -> dict[int, Message]:
    """The filters that are named only while they are on, by place in `Distribution.stages`."""
    names = {}
    if filters.repetition_penalty != 1:
        names[1] = Message("Penalty {value}", value=f"{filters.repetition_penalty:g}")
    if filters.min_p:
        names[5] = Message("Min-p {value}", value=f"{filters.min_p:g}")
    return names


def _stages(filters: Filters) -> dict[int, Message]:
    names = optional_names(filters) | {
        0: Message("Softmax"),
        2: Message("Temperature {value}", value=f"{filters.temperature:g}"),
        3: top_k_name(filters),
        4: top_p_name(filters),
    }
    return dict(sorted(names.items()))


def _draw(
    speller: Speller, draw: Draw, stages: list[int], used: Sequence[int], is_table: bool
) -> dict[str, object]:
    def row(token: int | None, score: str, probs: Doubles) -> dict[str, object]:
        return {
            "label": None if token is None else speller.model.label(token),
            "used": token in used,
            "score": score,
            "probs": probs[stages].tolist(),
            "written": [written(probability) for probability in probs[stages]],
        }

    scores = (f"{np.exp(logit):.3g}" if is_table else f"{logit:.2f}" for logit in draw.logits)
    rows = [row(*each) for each in zip(draw.head.tolist(), scores, draw.probs.T, strict=True)]
    if draw.possible[0] > len(rows):
        rows.append(row(None, "", draw.rest))
    return {
        "rows": rows,
        "drawn": draw.head.tolist().index(draw.token),
        "number": draw.number,
        "span": draw.span,
        "edges": draw.edges.tolist(),
        "possible": [draw.possible[stage] for stage in stages],
        "entropies": [f"{draw.entropies[stage]:.2f}" for stage in stages],
    }


def _runs(speller: Speller, runs: Runs) -> dict[str, object]:
    texts = {path: _tokens(speller, path) for path in set(runs.paths)}
    return {
        "texts": [texts[path] for path in runs.paths],
        "log": f"{runs.log_prob_per_token:.2f}",
        "repetition": f"{runs.repetition:.0%}",
        "diversity": f"{runs.diversity:.0%}",
    }


def _tokens(speller: Speller, path: Hypothesis) -> list[tuple[str, float, str, bool]]:
    columns = speller.pieces(path.tokens), path.step_log_probs, repeated_places(path.tokens)
    return [
        (piece, math.exp(log_prob), from_log(log_prob), is_repeat)
        for piece, log_prob, is_repeat in zip(*columns, strict=True)
    ]
