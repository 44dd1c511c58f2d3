"""What a model did with a text, stage by stage."""

from dataclasses import dataclass, field

import numpy as np

from ..arrays import Doubles, Floats

SHOWN_DIMENSIONS = 6


@dataclass(frozen=True, eq=False)
class Reading:
    """The first two stages: a text's tokens, and the last layer's vector for each."""

    tokens: tuple[str, ...]
    ids: tuple[int | None, ...]  # None for a token that has no row of its own
    vectors: Floats = field(repr=False)  # (n, SHOWN_DIMENSIONS): how each vector begins
    width: int  # d, a whole vector's length. 0 for a model that counts, and has no vectors


@dataclass(frozen=True, eq=False)
class Answer:
    """What an encoder's head says: one row of logits for the text, or one for each token."""

    reading: Reading
    labels: tuple[str, ...]
    logits: Doubles  # (labels,) or (n, labels)

    def __repr__(self) -> str:
        if self.logits.ndim > 1:
            return f"<Answer: {len(self.labels)} labels for each of {len(self.logits)} tokens>"
        return f"<Answer: {self.verdict}, {self.probabilities.max():.1%}>"

    @property
    def losses(self) -> Doubles:
        """Cross-entropy, -log softmax(logits), if each label in turn were the right one."""
        losses: Doubles = np.logaddexp.reduce(self.logits, axis=-1, keepdims=True) - self.logits
        return losses

    @property
    def probabilities(self) -> Doubles:
        return np.exp(-self.losses)

    @property
    def verdict(self) -> str:
        """The likeliest label of a whole text."""
        return self.labels[int(self.logits.argmax())]


@dataclass(frozen=True, eq=False)
class Relevance:
    reading: Reading = field(repr=False)
    score: float

    def loss(self, wanted: float) -> float:
        """Squared error."""
        return (wanted - self.score) ** 2


@dataclass(frozen=True)
class Span:
    kind: str  # PER, LOC, ORG or MISC
    start: int  # the entity is text[start:end]
    end: int


@dataclass(frozen=True, eq=False)
class Entities:
    text: str
    answer: Answer
    tags: tuple[str, ...]  # the likeliest label of each token
    spans: tuple[Span, ...]
    loss: float  # mean cross-entropy over the text's tokens, if those tags are right

    def __repr__(self) -> str:
        return f"Entities({[part for part in self.stretches() if part[1]]})"

    def stretches(self) -> list[tuple[str, str | None]]:
        """The whole text in order, each stretch with its kind of entity, if it is one."""
        parts: list[tuple[str, str | None]] = []
        done = 0
        for span in self.spans:
            parts.append((self.text[done : span.start], None))
            parts.append((self.text[span.start : span.end], span.kind))
            done = span.end
        return [part for part in [*parts, (self.text[done:], None)] if part[0]]


@dataclass(frozen=True, eq=False)
class Writing:
    """What a model writes, token by token, with a head that scores its whole vocabulary."""

    reading: Reading
    vocabulary_size: int
    first_choices: tuple[tuple[str, float], ...]  # the likeliest first tokens, with probabilities
    tokens: tuple[str, ...]
    log_probs: tuple[float, ...]  # of each token, given those before it
    text: str  # with the prompt
    prompt: str = ""

    def __repr__(self) -> str:
        return f"Writing({self.text!r})"

    @property
    def loss(self) -> float:
        """Mean cross-entropy, if this text were the right one."""
        return -sum(self.log_probs) / max(1, len(self.log_probs))
