"""The old place of `reading_bytes`."""

from ..memory.corpus import reading_bytes

__all__ = ["reading_bytes"]
