"""A step's formulas: for each phase, one line in symbols and one in this step's numbers."""

import math
from collections.abc import Iterable, Sequence

from ...embeddings.textbook.records import Step

Formula = tuple[str, str]


def number(value: float, digits: int = 2) -> str:
    return f"{value:z.{digits}f}".replace("-", "−")


def vector(values: Iterable[float]) -> str:
    return f"[{', '.join(map(number, values))}]"


def product(first: float, second: float) -> str:
    return f"{_factor(first)} × {_factor(second)}"


def _factor(value: float) -> str:
    text = number(value)
    return f"({text})" if text.startswith("−") else text


def _probability(value: float) -> str:
    return number(value, 3) if value >= 0.01 else f"{value:.2g}"


def by_phase(step: Step, words: Sequence[str], rate: float) -> list[Formula]:
    """Where a step has several rows or targets, the first stands for them all."""
    rows = [words[row] for row in step.example.rows]
    targets = [words[word] for word in step.example.targets]
    size, dim = step.before.inputs.shape
    return [
        ("", f"{', '.join(rows)}  →  {', '.join(targets)} ?"),
        (f"W[{', '.join(rows)}]", f"({size} × {dim})  →  ({len(rows)} × {dim})"),
        _hidden(step, rows),
        _score(step, targets[0]),
        _prediction(step, targets[0]),
        loss(step, words),
        _gradient(step, rows[0], targets[0]),
        _update(step, rows[0], rate),
    ]


def _hidden(step: Step, rows: Sequence[str]) -> Formula:
    terms = " + ".join(f"v({word})" for word in rows)
    if not step.example.average:
        return f"h = {terms}", f"= {vector(step.hidden)}"
    total = vector(step.hidden * len(rows))
    return f"h = ({terms}) / {len(rows)}", f"= {total} / {len(rows)} = {vector(step.hidden)}"


def _score(step: Step, name: str) -> Formula:
    target = step.example.targets[0]
    terms = " + ".join(map(product, step.before.outputs[target], step.hidden, strict=True))
    return f"s({name}) = u({name}) · h", f"= {terms} = {number(step.scores[target])}"


def _prediction(step: Step, name: str) -> Formula:
    target = step.example.targets[0]
    score, chance = step.scores[target], _probability(step.probabilities[target])
    if step.example.negatives is not None:
        return (
            f"σ({name}) = 1 / (1 + exp(−s))",
            f"= 1 / (1 + {number(math.exp(-score))}) = {chance}",
        )
    total = sum(map(math.exp, step.scores))
    numbers = f"= {number(math.exp(score))} / {number(total)} = {chance}"
    return f"P({name}) = exp s({name}) / Σ exp s", numbers


def loss(step: Step, words: Sequence[str]) -> Formula:
    example = step.example
    symbol = "P" if example.negatives is None else "σ"
    terms = [f"{symbol}({words[word]})" for word in example.targets]
    terms += [f"(1−σ({words[word]}))" for word in example.negatives or ()]
    factors = " × ".join(map(_probability, step.factors))
    return f"L = −ln[ {' · '.join(terms)} ]", f"= −ln[ {factors} ] = {number(step.loss)}"


def _error(step: Step, name: str) -> str:
    """e for the first target. Under softmax, each of the n predictions adds P to every word's."""
    targets = step.example.targets
    chance, wanted = _probability(step.probabilities[targets[0]]), targets.count(targets[0])
    predictions = len(targets) if step.example.negatives is None else wanted
    factor = f"{predictions} × " if predictions > 1 else ""
    return f"e({name}) = {factor}{chance} − {wanted} = {number(step.score_gradient[targets[0]])}"


def _gradient(step: Step, name: str, target: str) -> Formula:
    rows = step.example.rows
    share = f"{rows.count(rows[0])}/{len(rows)} × " if step.example.average else ""
    symbols = f"∂L/∂u = e × h,    ∂L/∂v = {share}Σ (e × u)"
    return (
        symbols,
        f"{_error(step, target)},    ∂L/∂v({name}) = {vector(step.gradient.inputs[rows[0]])}",
    )


def _update(step: Step, name: str, rate: float) -> Formula:
    row = step.example.rows[0]
    before, gradient, after = (
        vector(weights.inputs[row]) for weights in (step.before, step.gradient, step.after)
    )
    return f"v({name}) ← v({name}) − η × ∂L/∂v", f"= {before} − {rate:g} × {gradient} = {after}"
