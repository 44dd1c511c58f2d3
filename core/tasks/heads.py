"""A linear head on a text's vector: scores = W·x + b. scikit-learn finds W and b."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Doubles
from ..embeddings import WordVectors
from ..hub import Loaded
from .examples import Examples, class_examples, number_examples
from .features import (
    CountFeatures,
    FeatureKind,
    Features,
    Matrix,
    SentenceFeatures,
    Terms,
    VectorFeatures,
)

_PENALTY = 0.25  # on large weights; it keeps the head from learning its examples by heart


@dataclass(frozen=True, eq=False)
class Head:
    classes: tuple[Hashable, ...]  # empty for regression, which has one score
    weights: Doubles = field(repr=False)  # (scores, d)
    bias: Doubles = field(repr=False)  # (scores,)
    label_range: tuple[float, float] = field(repr=False)  # of the numbers that it was trained on

    def scores(self, matrix: Matrix) -> Doubles:
        return np.asarray(matrix @ self.weights.T + self.bias)

    def predict(self, matrix: Matrix) -> NDArray[Any]:
        """For each row, a place in `classes` or else a number."""
        scores = self.scores(matrix)
        return scores.argmax(axis=1) if self.classes else scores[:, 0]


def fit_head(matrix: Matrix, targets: NDArray[Any], classes: tuple[Hashable, ...]) -> Head:
    """Logistic regression minimises cross-entropy, and ridge regression the squared error."""
    from sklearn.linear_model import LogisticRegression, Ridge

    # A word that none of these texts holds keeps a weight of 0, so it need not be fitted.
    is_used = np.ravel(abs(matrix).sum(axis=0)) > 0
    is_used[0] = True  # scikit-learn needs a column
    model = (
        LogisticRegression(alpha=_PENALTY, solver="newton-cg") if classes else Ridge(2 * _PENALTY)
    ).fit(matrix[:, is_used].astype(np.float64), targets)
    bias = np.atleast_1d(model.intercept_)
    weights = np.zeros((len(bias), matrix.shape[1]))
    weights[:, is_used] = model.coef_
    if len(classes) == 2:  # scikit-learn then keeps only the difference of the two scores
        weights, bias = np.vstack([-weights, weights]) / 2, np.hstack([-bias, bias]) / 2
    return Head(classes, weights, bias, (float(targets.min()), float(targets.max())))


def softmax(scores: Doubles) -> Doubles:
    return np.asarray(np.exp(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True)))


@dataclass(frozen=True, eq=False)
class Explanation:
    """How one text's scores came about: scores = bias + the sum of every token's push."""

    kind: FeatureKind
    terms: Terms
    pushes: Doubles  # (tokens, scores)
    bias: Doubles
    classes: tuple[Hashable, ...]
    label_range: tuple[float, float]

    @property
    def scores(self) -> Doubles:
        return np.asarray(self.bias + self.pushes.sum(axis=0))

    @property
    def answer(self) -> Any:
        return self.classes[self.scores.argmax()] if self.classes else float(self.scores[0])

    def __repr__(self) -> str:
        pushes = self.pushes[:, self.scores.argmax()]
        strongest = np.argsort(-np.abs(pushes), kind="stable")[:3]
        listed = ", ".join(f"{self.terms.tokens[it]} {pushes[it]:+.2f}" for it in strongest)
        answer = repr(self.answer) if self.classes else f"{self.answer:.3g}"
        return f"<Explanation: {answer}, pushed most by {listed or 'no word'}>"


@dataclass(frozen=True, eq=False)
class TaskModel:
    features: Features
    head: Head

    def predict(self, texts: Iterable[str]) -> list[Any]:
        """A label for each text: one of the classes, or a number."""
        listed = [texts] if isinstance(texts, str) else list(texts)
        if not listed:
            return []
        strings = [text if isinstance(text, str) else "" for text in listed]
        predicted = self.head.predict(self.features.matrix(strings)).tolist()
        return [self.head.classes[it] for it in predicted] if self.head.classes else predicted

    def explain(self, text: str) -> Explanation:
        """Which of the text's tokens pushed its scores which way."""
        terms, head = self.features.terms(text), self.head
        pushes = np.asarray(terms.vectors @ head.weights.T)
        kind = self.features.kind
        return Explanation(kind, terms, pushes, head.bias, head.classes, head.label_range)

    def __repr__(self) -> str:
        count = len(self.head.classes)
        output = f"{count} classes" if count else "a number"
        return f"<TaskModel: {self.head.weights.shape[1]:,} features → {output}>"


def train_classifier(
    texts: Iterable[str], labels: Iterable[Hashable], *, vectors: WordVectors | Loaded | None = None
) -> TaskModel:
    """Learn a class for each text from its word counts, or from `vectors` if they are given.

    vectors: word vectors, or the loaded `hub.SENTENCE_ENCODER`.

    >>> model = train_classifier(["a fine film", "a dull film"], ["good", "bad"])
    >>> model.predict(["So dull!"])
    ['bad']
    """
    return _train(class_examples(texts, labels), vectors)


def train_regressor(
    texts: Iterable[str], labels: Iterable[float], *, vectors: WordVectors | Loaded | None = None
) -> TaskModel:
    """Like `train_classifier`, for labels that are numbers."""
    return _train(number_examples(texts, labels), vectors)


def features_of(vectors: WordVectors | Loaded) -> Features:
    return SentenceFeatures(vectors) if isinstance(vectors, Loaded) else VectorFeatures(vectors)


def _train(examples: Examples, vectors: WordVectors | Loaded | None) -> TaskModel:
    features: Features
    if vectors is None:
        features, matrix = CountFeatures.fit(examples.texts)
    else:
        features = features_of(vectors)
        matrix = features.matrix(examples.texts)
    return TaskModel(features, fit_head(matrix, examples.targets, examples.classes))
