"""NLP tasks as one shape: tokens → vectors → head → output.

Train a head on labelled texts, or run a pretrained model. scikit-learn and torch load on first use.
"""

from .evaluation import Evaluation, evaluate, vectors_from_texts
from .examples import class_examples, number_examples, split
from .heads import Explanation, TaskModel, train_classifier, train_regressor
from .tables import sample_table, split_table

__all__ = [
    "Evaluation",
    "Explanation",
    "TaskModel",
    "class_examples",
    "evaluate",
    "number_examples",
    "sample_table",
    "split",
    "split_table",
    "train_classifier",
    "train_regressor",
    "vectors_from_texts",
]
