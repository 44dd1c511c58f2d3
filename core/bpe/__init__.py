"""Byte-pair encoding: learn merges from a text, then apply them to any other."""

from core.bpe.alphabet import UNITS, Unit
from core.bpe.estimates import training_bytes
from core.bpe.tokenizer import Tokenizer
from core.bpe.training import MAX_MERGES, TrainedTokenizer, train_bpe

__all__ = [
    "MAX_MERGES",
    "UNITS",
    "Tokenizer",
    "TrainedTokenizer",
    "Unit",
    "train_bpe",
    "training_bytes",
]
