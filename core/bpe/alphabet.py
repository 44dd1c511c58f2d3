"""The symbols that BPE starts from: a text's characters, or the 256 bytes."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Bytes, Ids, Longs
from ..corpus.scanner import Pieces, offsets_of, scan
from ..corpus.scanner_rules import CHARACTERS, CODE_POINTS, GPT2, SPACE, character_kinds
from ..errors import UserError

Unit = Literal["char", "byte"]
UNITS: tuple[Unit, ...] = ("char", "byte")

# The first two ids in character mode. No piece holds whitespace, so a space can spell the
# end-of-word symbol, and a typed `</w>` stays ordinary text.
UNKNOWN, END_OF_WORD = 0, 1


class Symbols(NamedTuple):
    """Distinct piece i is ids[offsets[i] : offsets[i + 1]]."""

    ids: Ids
    offsets: Longs


@dataclass(frozen=True)
class Alphabet:
    unit: Unit
    characters: str = field(
        default="", repr=False
    )  # in character mode, ids 2 and up, by code point

    def __len__(self) -> int:
        return 256 if self.unit == "byte" else 2 + len(self.characters)

    @cached_property
    def spellings(self) -> list[bytes]:
        if self.unit == "byte":
            return [bytes([byte]) for byte in range(256)]
        return [symbol.encode("utf-8", "surrogatepass") for symbol in "\ufffd " + self.characters]

    def symbols(self, pieces: Pieces) -> Symbols:
        if self.unit == "byte":
            return Symbols(pieces.spellings.astype(np.int32), pieces.offsets)
        starts_character = pieces.spellings & 0xC0 != 0x80
        sizes = np.add.reduceat(starts_character, pieces.offsets[:-1], dtype=np.int32)
        ids = self._ids.take(_code_points(_decoded(pieces.spellings)), mode="clip")
        return Symbols(ids, offsets_of(sizes))

    @cached_property
    def _ids(self) -> Ids:
        """By code point. The last entry stands for all that lie beyond."""
        known = [ord(symbol) for symbol in " " + self.characters]
        ids = np.full(max(known) + 2, UNKNOWN, np.int32)
        ids[known] = np.arange(END_OF_WORD, len(self))
        return ids


def cut(text: str, unit: Unit) -> Pieces:
    """The pieces that merges never cross."""
    if unit not in UNITS:
        raise UserError("There is no unit “{unit}”. Choose char or byte.", unit=unit)
    return scan(text, GPT2 if unit == "byte" else CHARACTERS)


def alphabet_of(pieces: Pieces, unit: Unit) -> Alphabet:
    if unit == "byte":
        return Alphabet(unit)
    present = np.flatnonzero(np.bincount(_code_points(_decoded(pieces.spellings))))
    return Alphabet(unit, "".join(map(chr, present.tolist())).replace(" ", ""))


def alphabet_size(text: str, unit: Unit) -> int:
    """How many symbols training will start from, without cutting the text."""
    if unit == "byte":
        return len(Alphabet(unit))
    present = np.zeros(CODE_POINTS + 1, np.bool_)
    for at in range(0, len(text), 1 << 20):
        present[_code_points(text[at : at + (1 << 20)])] = True
    return len(Alphabet(unit)) + int((present & (character_kinds() != SPACE)).sum())


def _decoded(spellings: Bytes) -> str:
    return spellings.tobytes().decode("utf-8", "surrogatepass")


def _code_points(text: str) -> Ids:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<i4")
