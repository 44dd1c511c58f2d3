"""Every number of a textbook run. Views read these, and need no torch to do it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...arrays import Floats
from .toy import Toy, Window

Method = Literal["cbow", "skipgram"]


@dataclass(frozen=True)
class Example:
    """What one step learns from: these rows of W, combined, should predict these words."""

    rows: tuple[int, ...]
    average: bool  # else the rows are summed
    targets: tuple[int, ...]
    negatives: tuple[int, ...] | None = None  # None: the full softmax

    @property
    def scored(self) -> tuple[int, ...] | None:
        """The words whose scores the loss needs. None: all of them."""
        return None if self.negatives is None else (*self.targets, *self.negatives)


@dataclass(frozen=True, eq=False)
class Weights:
    inputs: Floats  # W: (rows, d)
    outputs: Floats  # U: (V, d)


@dataclass(frozen=True, eq=False)
class Step:
    window: Window
    example: Example
    before: Weights
    hidden: Floats  # (d,)
    scores: Floats  # (V,)
    probabilities: Floats  # (V,): the softmax, or under negative sampling each score's sigmoid
    loss: float
    score_gradient: Floats  # (V,): predicted minus wanted
    gradient: Weights
    after: Weights
    loss_after: float

    @property
    def factors(self) -> list[float]:
        """The probabilities whose product is exp(-loss): the targets', then the negatives'."""
        real = [float(self.probabilities[word]) for word in self.example.targets]
        return real + [1 - float(self.probabilities[word]) for word in self.example.negatives or ()]


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    method: Method
    toy: Toy
    rate: float
    steps: tuple[Step, ...]
    text_losses: Floats  # (steps + 1,): full-softmax loss per predicted word, over the whole text

    def __repr__(self) -> str:
        first, last = self.text_losses[[0, -1]]
        return f"<Run: {self.method}, {len(self.steps)} steps, loss {first:.2f} → {last:.2f}>"

    @property
    def history(self) -> list[Weights]:
        return weights_over(self.steps)


def weights_over(steps: Sequence[Step]) -> list[Weights]:
    """The weights at the start, and after each step."""
    return [steps[0].before, *(step.after for step in steps)]


@dataclass(frozen=True, eq=False, repr=False)
class PiecesStep:
    """One fastText step."""

    toy: Toy
    pieces: tuple[str, ...]  # by row of W
    word_rows: tuple[tuple[int, ...], ...]  # by word: its n-grams' rows, then its own
    step: Step

    def __repr__(self) -> str:
        return f"<PiecesStep: {' '.join(self.pieces[row] for row in self.step.example.rows)}>"

    def word_vectors(self, weights: Weights) -> Floats:
        """Each word as the sum of its pieces: (V, d)."""
        return np.stack([weights.inputs[list(rows)].sum(axis=0) for rows in self.word_rows])

    def relatives(self) -> dict[int, list[int]]:
        """The other words that this step moves, each with the rows it shares with the centre."""
        trained = set(self.step.example.rows)
        shared = {
            word: [row for row in rows if row in trained]
            for word, rows in enumerate(self.word_rows)
            if word != self.step.window.centre
        }
        return {word: rows for word, rows in shared.items() if rows}


@dataclass(frozen=True, eq=False)
class Angle:
    """cos θ = a·b / (|a| |b|) for two words, each term by frame."""

    dot: Floats
    first_length: Floats
    second_length: Floats
    cosine: Floats
    degrees: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Learning:
    """Word vectors over the frames of a training run, similar words next to each other."""

    words: tuple[str, ...]
    one_hot: Floats  # (V, V)
    vectors: Floats  # (frames, V, d): one_hot @ W
    losses: Floats  # (frames,)
    steps_per_frame: int

    def __repr__(self) -> str:
        return "<Learning: {} frames of {} words × {} numbers>".format(*self.vectors.shape)

    def nearest(self, word: int) -> list[int]:
        """By frame, the other word with the highest cosine."""
        similarity = cosines(self.vectors)[:, word]
        similarity[:, word] = -np.inf
        return [int(other) for other in similarity.argmax(axis=1)]

    def angle(self, first: int, second: int) -> Angle:
        a, b = self.vectors[:, first], self.vectors[:, second]
        dot = (a * b).sum(axis=1)
        length_a, length_b = np.linalg.norm(a, axis=1), np.linalg.norm(b, axis=1)
        cosine = np.clip(dot / (length_a * length_b), -1, 1)
        return Angle(dot, length_a, length_b, cosine, np.degrees(np.arccos(cosine)))


def cosines(vectors: Floats) -> Floats:
    """The cosine of every pair of rows: (..., V, d) -> (..., V, V)."""
    units = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    similarity: Floats = units @ units.swapaxes(-1, -2)
    return similarity
