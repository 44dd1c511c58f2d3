"""NLP tasks as one shape: tokens → vectors → head → output.

Train a head on labelled texts, or run a pretrained model. scikit-learn and torch load on first use.
"""

from .evaluation import Evaluation, evaluate, vectors_from_texts
from .examples import class_examples, number_examples, split
from .heads import TaskModel, train_classifier, train_regressor

__all__ = [
    "Evaluation",
    "TaskModel",
    "class_examples",
    "evaluate",
    "number_examples",
    "split",
    "train_classifier",
    "train_regressor",
    "vectors_from_texts",
]
