"""fastText: a word cut into n-grams, one step on their sum, and BPE's cut beside it."""

from collections.abc import Sequence
from dataclasses import asdict

from ...embeddings.textbook.records import PiecesStep
from ...errors import Message
from ..picture import Picture
from ..record import pack
from . import formulas
from .descent import sentence_strip

PHASES = ("cut", "lookup", "sum", "loss", "gradient", "share")
_LABELS = {
    "cut": Message("Cut"),
    "lookup": Message("Look up"),
    "sum": Message("Sum"),
    "loss": Message("Loss"),
    "gradient": Message("Gradient"),
    "share": Message("Shared pieces"),
    "cut.says": Message(
        "The word gets the marks < and >, and is cut into overlapping runs of n characters "
        "(n-grams). The whole word is a piece too."
    ),
    "lookup.says": Message("Every piece has a row of its own in W."),
    "sum.says": Message("The word's vector is the sum of its pieces' rows."),
    "loss.says": Message("From here on it is skip-gram: the sum predicts the context."),
    "gradient.says": Message("A sum passes its gradient on unchanged: every piece gets the same."),
    "share.says": Message(
        "Every piece got the same gradient, so any word that shares a piece moves too."
    ),
    "hint": Message("Click another word to cut it."),
    "pieces": Message("fastText: {count} {count:piece|overlapping pieces}"),
    "row": Message("row of W"),
    "total": Message("sum h"),
    "bpe": Message("Your BPE: tokens that never overlap"),
    "bpeNote": Message("From a fixed vocabulary of {count} tokens, learned on your corpus."),
    "relatives": Message("Also moved, without being trained"),
    "alone": Message("No other word of this text shares a piece."),
}


def picture(result: PiecesStep, tokens: Sequence[str], vocabulary: int) -> Picture:
    """`tokens` is the same word as cut by a BPE tokenizer with this size of `vocabulary`."""
    record = pack(_describe(result) | {"tokens": tokens, "vocabulary": vocabulary})
    last = len(PHASES) - 1
    return Picture("pieces", record, last_step=last, counts_from=1, labels=_LABELS, seconds=2.0)


def _describe(result: PiecesStep) -> dict[str, object]:
    step, words = result.step, result.toy.words
    marked, rows = f"<{words[step.window.centre]}>", list(step.example.rows)
    change = result.word_vectors(step.after) - result.word_vectors(step.before)
    return {
        "phases": PHASES,
        "strip": sentence_strip(result.toy),
        "window": asdict(step.window),
        "pieces": [(result.pieces[row], marked.index(result.pieces[row])) for row in rows],
        "vectors": step.before.inputs[rows],
        "gradients": step.gradient.inputs[rows],
        "hidden": step.hidden,
        "loss": formulas.loss(step, words),
        "relatives": [
            (words[word], [result.pieces[row] for row in shared], formulas.vector(change[word]))
            for word, shared in result.relatives().items()
        ],
    }
