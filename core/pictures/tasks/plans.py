"""What can be said of each task before any model is at hand."""

from dataclasses import dataclass
from typing import Literal

from ...errors import Message
from ...tasks.features import FeatureKind

_IN_CONTEXT = Message("A transformer gives each token d numbers, which reflect its context.")
_CROSS_ENTROPY = Message("Cross-entropy, the surprise at the right answer y")
_SQUARED_ERROR = Message("Squared error, the prediction ŷ against the right answer y")


@dataclass(frozen=True)
class Plan:
    reads: Literal["first", "last", "all"]  # the vectors that go into the head
    head: Message
    head_shape: str  # n tokens, d numbers each, k scores, V in the vocabulary, m written
    output: Message
    output_shape: str
    loss: Message
    formula: str
    vectors: Message = _IN_CONTEXT


PLANS = {
    "classification": Plan(
        "first",
        Message("The first token's vector stands for the whole text. The head scores each class."),
        "{d} → 2",
        Message("Text → class probabilities: is it positive or negative?"),
        "(2)",
        _CROSS_ENTROPY,
        "−ln P(y)",
    ),
    "regression": Plan(
        "first",
        Message("Both texts are read as one. The head gives a single score, with no softmax."),
        "{d} → 1",
        Message("Text → a number: how well does the passage answer the question?"),
        "(1)",
        _SQUARED_ERROR,
        "(y − ŷ)²",
    ),
    "entities": Plan(
        "all",
        Message("One head labels every token: B begins a name, I is inside one, O is outside."),
        "{d} → 9",
        Message("Text → a label for each token, merged into people, places and organisations."),
        "({n} × 9)",
        _CROSS_ENTROPY,
        "−(1/n) Σ ln P(yᵢ)",
    ),
    "entailment": Plan(
        "first",
        Message("Both texts are read as one. The head scores three ways in which they may relate."),
        "{d} → 3",
        Message("Two texts → a class: does the second follow, contradict the first, or neither?"),
        "(3)",
        _CROSS_ENTROPY,
        "−ln P(y)",
    ),
    "translation": Plan(
        "all",
        Message("A decoder looks at all the vectors, and scores every token that could come next."),
        "{d} → {V}",
        Message("Sequence → sequence: beam search picks the translation, a token at a time."),
        "({m} × {V})",
        _CROSS_ENTROPY,
        "−(1/m) Σ ln P(yₜ | y₁…yₜ₋₁, x)",
    ),
    "language": Plan(
        "last",
        Message("The last token's vector sums up the text. The head scores every next token."),
        "{d} → {V}",
        Message("Text → the next token's probabilities. Pick one, repeat, and the text goes on."),
        "({V})",
        _CROSS_ENTROPY,
        "−(1/m) Σ ln P(yₜ | x, y₁…yₜ₋₁)",
    ),
}

# An n-gram and a table have neither vectors nor a head, and no gradient trains them.
COUNTING = Plan(
    "last",
    Message("In place of a head, a table: what tends to follow the last few tokens?"),
    "→ {V}",
    PLANS["language"].output,
    "({V})",
    _CROSS_ENTROPY,
    PLANS["language"].formula,
)

FEATURE_NAMES: dict[FeatureKind, Message] = {
    "counts": Message("One-hot counts"),
    "vectors": Message("Word vectors"),
    "sentences": Message("Sentence encoder"),
}
_FEATURES: dict[FeatureKind, Message] = {
    "counts": Message(
        "One-hot: a dimension for each word (Chinese: character or pair). Rare ones weigh more."
    ),
    "vectors": Message("Each word's embedding, learned without labels. A rare word weighs more."),
    "sentences": _IN_CONTEXT,
}


def trained_plan(kind: FeatureKind, *, numbers: bool) -> Plan:
    """For a linear head that is trained here."""
    if numbers:
        head = Message("Learned weights turn each vector into a push on the number.")
        output = Message("Text → a number, learned from the table's labels.")
        return Plan(
            "all", head, "{d} → 1", output, "(1)", _SQUARED_ERROR, "(y − ŷ)²", _FEATURES[kind]
        )
    head = Message("Learned weights turn each vector into a push on each class's score.")
    output = Message("Text → class probabilities, learned from the table's labels.")
    return Plan(
        "all", head, "{d} → {k}", output, "({k})", _CROSS_ENTROPY, "−ln P(y)", _FEATURES[kind]
    )
