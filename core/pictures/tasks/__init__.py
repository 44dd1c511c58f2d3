"""A task as tokens → vectors → head → output → loss, and how well a trained head does."""

from .evaluation import curve_picture, mistakes_picture
from .trained import explanation_picture

__all__ = ["curve_picture", "explanation_picture", "mistakes_picture"]
