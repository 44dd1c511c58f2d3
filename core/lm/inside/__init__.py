"""What happens inside a transformer as it reads a sentence. Torch is loaded on first use."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Protocol

from ...errors import UserError
from .record import ForwardPass, Head, Inside, Reading

if TYPE_CHECKING:
    from .recording import Anatomy

__all__ = ["ForwardPass", "Head", "Inside", "Inspectable", "Reading", "look_inside"]

MOST_TOKENS = 48  # the record grows with the square of this


class Inspectable(Protocol):
    context: int
    vocabulary_size: int

    def inputs(self, text: str) -> list[int]:
        """The ids that the network reads for a text, with any that the model puts first."""

    def label(self, token: int) -> str: ...

    def anatomies(self) -> dict[int | None, Anatomy]:
        """The network at each training step that was kept; under None if that is not known."""


def look_inside(
    model: Inspectable, sentence: str, *, other: str = "", heads_off: Collection[Head] = ()
) -> Inside:
    """Record the forward pass of our transformer, at each checkpoint, or of a pretrained model.

    other: a second sentence, to set a token's vectors in the two side by side.
    heads_off: (layer, head) pairs, counted from 0, whose output is replaced by zeros.
    """
    from .recording import record

    if not sentence.strip():
        raise UserError("There is no sentence to read. Type one.")
    anatomies = model.anatomies()

    def read(text: str, off: Collection[Head], *, lens: bool = False) -> Reading:
        whole = model.inputs(text)
        ids = whole[: min(model.context, MOST_TOKENS)]
        passes = tuple(record(anatomy, ids, off, lens=lens) for anatomy in anatomies.values())
        return Reading(tuple(ids), tuple(map(model.label, ids)), len(whole) - len(ids), passes)

    reading = read(sentence, heads_off, lens=True)
    return Inside(
        steps=tuple(anatomies),
        reading=reading,
        with_all_heads=read(sentence, ()) if reading.last.is_off.any() else reading,
        other=read(other, heads_off) if other.strip() else None,
        label=model.label,
    )
