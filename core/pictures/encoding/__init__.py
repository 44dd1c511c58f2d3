"""The pictures of encoding: the heap step by step, and tokenizers side by side."""

from .compare import Judged, compare_picture, judge_picture
from .steps import picture

__all__ = ["Judged", "compare_picture", "judge_picture", "picture"]
