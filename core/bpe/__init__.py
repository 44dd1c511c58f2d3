"""Byte-pair encoding: learn merges from a text, then apply them to any other."""

from .alphabet import UNITS, Unit
from .tokenizer import Tokenizer
from .training import MAX_MERGES, TrainedTokenizer, train_bpe

__all__ = [
    "MAX_MERGES",
    "UNITS",
    "Tokenizer",
    "TrainedTokenizer",
    "Unit",
    "train_bpe",
]
