"""How much each merge shortens a text, and whether that carries over to text it never saw."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import Doubles, Longs
from ..errors import UserError
from ..progress import OnProgress, keep_going
from .alphabet import Unit
from .tokenizer import Tokenizer
from .training import train_bpe

BLOCKS = 100
_BREAK = re.compile(r"[\s。！？]")


@dataclass(frozen=True, eq=False, repr=False)
class HeldOut:
    """Characters per token after 0, 1, 2, ... merges."""

    training: Doubles
    held_out: Doubles
    stopped: bool

    def __repr__(self) -> str:
        ends = f"{self.training[-1]:.2f} on training text, {self.held_out[-1]:.2f} on held-out text"
        return f"<Characters per token after {len(self.training) - 1:,} merges: {ends}>"


def sizes_by_merge(tokenizer: Tokenizer, text: str) -> Longs:
    """The text's length in tokens after 0, 1, 2, ... merges, from one encoding.

    A merge was applied once for each use of its token, in the text or inside a later token.
    """
    ids, first = tokenizer.encode_array(text), len(tokenizer.alphabet)
    uses = np.bincount(ids, minlength=tokenizer.vocabulary_size).tolist()
    for token, (left, right) in reversed(list(enumerate(tokenizer.pairs.tolist(), first))):
        uses[left] += uses[token]
        uses[right] += uses[token]
    sizes: Longs = sum(uses[:first]) - np.cumsum([0, *uses[first:]])
    return sizes


def hold_out(text: str) -> tuple[str, str]:
    """(training, held out). Every tenth block is held out, so both span the whole text."""
    cuts = {0, len(text)}
    for block in range(1, BLOCKS):
        near = block * len(text) // BLOCKS
        found = _BREAK.search(text, near, near + 200)
        cuts.add(found.end() if found else near)
    blocks = [text[start:stop] for start, stop in pairwise(sorted(cuts))]
    held_out = "".join(blocks[5::10])
    del blocks[5::10]
    training = "".join(blocks)
    if not (training.strip() and held_out.strip()):
        raise UserError("The text is too short to hold a part of it out. Use a longer corpus.")
    return training, held_out


def held_out_compression(
    text: str, *, unit: Unit, vocabulary_size: int, on_progress: OnProgress = keep_going
) -> HeldOut:
    """Train afresh on nine tenths of the text, and measure both parts."""
    training, held_out = hold_out(text)
    tokenizer = train_bpe(
        training, unit=unit, vocabulary_size=vocabulary_size, on_progress=on_progress
    )
    return HeldOut(
        len(training) / tokenizer.history.sizes,
        len(held_out) / sizes_by_merge(tokenizer, held_out),
        tokenizer.stopped,
    )
