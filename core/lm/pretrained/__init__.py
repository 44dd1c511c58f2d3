"""Pretrained transformers as pure functions of prefixes. Importing this loads torch."""

from .models import CausalModel, Translator

__all__ = ["CausalModel", "Translator"]
