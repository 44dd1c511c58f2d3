"""A sentence on its way through a transformer."""

from .inside import picture

__all__ = ["picture"]
