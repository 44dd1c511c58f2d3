"""The pictures of BPE's training: the replay, the two games and the vocabulary."""

from .games import guess_picture, hand_picture
from .replay import picture
from .vocabulary import vocabulary_picture

__all__ = ["guess_picture", "hand_picture", "picture", "vocabulary_picture"]
