"""Forgets a step or a guess once the record that it pointed into has changed."""

import zlib
from typing import Any

from core.errors import Message
from ui.frame.kinds import Number, Setting
from ui.frame.workspace import Workspace


def stamp(key: str) -> Number[int]:
    """A setting that holds the checksum of a record."""
    return Number(key, Message("Step"), 0, low=0, high=2**32 - 1, per_corpus=True)


def forget_if_changed(
    workspace: Workspace, stamp: Number[int], record: object, *pointers: Setting[Any]
) -> None:
    """The record may have been changed from any page. A card has no stamp, so its step holds.

    The record is known by its `repr`, which abridges a large array: pass an array's bytes.
    """
    checksum = zlib.crc32(repr(record).encode())
    if workspace.chosen(stamp) not in (None, checksum):
        workspace.reset(*pointers)
    workspace.set(stamp, checksum)
