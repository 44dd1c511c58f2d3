"""Language models: a table, an n-gram, a small transformer and pretrained ones.

Torch is imported when a neural model is first used.
"""

from .inside import look_inside
from .labels import END_LABEL
from .transformer import train_language_model

__all__ = ["END_LABEL", "look_inside", "train_language_model"]
