"""How well a head does on held-out texts, and how that grows with the number of labels."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Doubles, Longs
from ..embeddings import Embeddings, WordVectors, train_embeddings
from ..errors import UserError
from ..hub import Loaded
from ..progress import OnProgress, Progress, keep_going
from .examples import Examples, Split, stratified_order
from .features import CountFeatures, FeatureKind
from .heads import Head, TaskModel, features_of, fit_head, softmax
from .words import spaced_words

MOST_ENCODED_ROWS = 1000  # training texts for the sentence encoder, which is slow on a processor
_MOST_DRAWS = 8
_ROWS_A_POINT = 400  # small samples vary, so several are drawn until they hold so many rows


@dataclass(frozen=True)
class Prediction:
    row: int  # among the held-out texts
    text: str
    truth: Any
    predicted: Any
    size: float  # the probability given to the predicted class, or how far off the number is


@dataclass(frozen=True, eq=False)
class Evaluation:
    kind: FeatureKind
    head: Head  # trained on the most labels
    counts: CountFeatures | None  # its features, unless vectors were given
    held_out: Examples
    held_out_scores: Doubles  # (texts, scores)
    label_counts: tuple[int, ...]
    curve: tuple[float, ...]  # for each of those: accuracy, or the mean absolute error
    baseline: float  # the same for always giving the commonest class, or the median
    stopped: bool = False

    @property
    def score(self) -> float:
        return self.curve[-1]

    @property
    def predicted(self) -> NDArray[Any]:
        scores = self.held_out_scores
        return scores.argmax(axis=1) if self.head.classes else scores[:, 0]

    @property
    def confusions(self) -> Longs:
        """Counts of held-out texts, by true class (row) and predicted class (column)."""
        counts = np.zeros((len(self.head.classes),) * 2, np.int64)
        np.add.at(counts, (self.held_out.targets, self.predicted), 1)
        return counts

    def worst_mistakes(self, count: int = 5) -> list[Prediction]:
        """The wrong classes of which the head was surest, or the numbers furthest off."""
        is_wrong = self.predicted != self.held_out.targets
        rows = np.argsort(-self._sizes(), kind="stable")
        return self._predictions(rows[is_wrong[rows]][:count])

    def closest_calls(self, count: int = 5) -> list[Prediction]:
        """The classes of which the head was least sure."""
        return self._predictions(np.argsort(self._sizes(), kind="stable")[:count])

    def model(self, vectors: WordVectors | Loaded | None = None) -> TaskModel:
        """Give the `vectors` that `evaluate` was given. They are too large to hold twice."""
        features = self.counts if vectors is None else features_of(vectors)
        if features is None:
            raise UserError("This head was trained on vectors. Pass the same vectors.")
        return TaskModel(features, self.head)

    def __repr__(self) -> str:
        measure = "accuracy" if self.head.classes else "mean error"
        return (
            f"<Evaluation: {measure} {self.score:.3g} on {len(self.held_out):,} held-out texts, "
            f"baseline {self.baseline:.3g}>"
        )

    def _sizes(self) -> Doubles:
        if self.head.classes:
            return np.asarray(softmax(self.held_out_scores).max(axis=1))
        return np.asarray(np.abs(self.predicted - self.held_out.targets))

    def _predictions(self, rows: Longs) -> list[Prediction]:
        texts, truths, predicted = self.held_out.texts, self.held_out.targets, self.predicted
        name, sizes = self.head.classes.__getitem__ if self.head.classes else float, self._sizes()
        return [
            Prediction(row, texts[row], name(truths[row]), name(predicted[row]), float(sizes[row]))
            for row in rows.tolist()
        ]


def evaluate(
    data: Split,
    *,
    vectors: WordVectors | Loaded | None = None,
    seed: int = 0,
    on_progress: OnProgress = keep_going,
) -> Evaluation:
    """Train on all the labels, then on a half, a quarter and so on, and test each head."""
    random = np.random.default_rng(seed)
    training, held_out, counts = data.training, data.held_out, None
    if isinstance(vectors, Loaded):
        training = training.take(stratified_order(training, random)[0][:MOST_ENCODED_ROWS])
    if vectors is None:
        counts, matrix = CountFeatures.fit(training.texts)
        tests = counts.matrix(held_out.texts)
    else:
        both = features_of(vectors).matrix(
            training.texts + held_out.texts, lambda it: on_progress(Progress(0.9 * it.fraction))
        )
        matrix, tests = both[: len(training)], both[len(training) :]
    start = 0.9 if isinstance(vectors, Loaded) else 0.3

    head = fit_head(matrix, training.targets, training.classes)
    curve = {len(training): _score(head.predict(tests), held_out)}
    sizes = _halvings(len(training), fewest=max(4, 2 * len(training.classes)))
    for done, size in enumerate(sizes, 1):
        if on_progress(Progress(start + (1 - start) * done / (len(sizes) + 1))):
            break
        draws = min(_MOST_DRAWS, max(1, _ROWS_A_POINT // size))
        samples = [stratified_order(training, random)[0][:size] for _ in range(draws)]
        heads = [fit_head(matrix[it], training.targets[it], training.classes) for it in samples]
        curve[size] = float(np.mean([_score(it.predict(tests), held_out) for it in heads]))
    label_counts, scores = zip(*sorted(curve.items()), strict=True)
    baseline = _score(_trivial_answer(data.training), held_out)
    stopped = len(curve) <= len(sizes)
    kind = CountFeatures.kind if vectors is None else features_of(vectors).kind
    return Evaluation(
        kind, head, counts, held_out, head.scores(tests), label_counts, scores, baseline, stopped
    )


def vectors_from_texts(
    data: Split, *, seed: int = 0, on_progress: OnProgress = keep_going
) -> Embeddings:
    """Word vectors from the training texts alone. They need no labels."""
    text = spaced_words("\n\n".join(data.training.texts))
    return train_embeddings(text, seed=seed, on_progress=on_progress)


def _halvings(count: int, fewest: int) -> list[int]:
    return [count >> shift for shift in range(1, count.bit_length()) if count >> shift >= fewest]


def _trivial_answer(training: Examples) -> Any:
    targets = training.targets
    return np.bincount(targets).argmax() if training.classes else np.median(targets)


def _score(predicted: Any, truth: Examples) -> float:
    each = predicted == truth.targets if truth.classes else np.abs(predicted - truth.targets)
    return float(np.mean(each))
