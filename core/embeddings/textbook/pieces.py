"""fastText: skip-gram whose centre vector is the sum of a word's pieces."""

import torch

from ..subwords import ngrams
from .descent import take_step
from .model import WordModel
from .records import Example, PiecesStep
from .toy import Toy


def pieces_of(word: str, shortest: int, longest: int) -> list[str]:
    """A word's different n-grams, then the word itself.

    >>> pieces_of("where", 3, 3)
    ['<wh', 'whe', 'her', 'ere', 're>', '<where>']
    """
    whole = f"<{word}>"
    parts = dict.fromkeys(ngrams(word, shortest, longest))
    return [*(part for part in parts if part != whole), whole]


def step_on_pieces(
    toy: Toy,
    *,
    place: int,
    shortest: int = 3,
    longest: int = 3,
    radius: int = 2,
    dim: int = 3,
    rate: float = 0.02,
    seed: int = 0,
) -> PiecesStep:
    """One step for the word at `place`. So few pieces need no hashing: each has its own row."""
    rows: dict[str, int] = {}
    word_rows = tuple(
        tuple(rows.setdefault(piece, len(rows)) for piece in pieces_of(word, shortest, longest))
        for word in toy.words
    )
    model = WordModel.random(len(rows), len(toy.words), dim, torch.Generator().manual_seed(seed))
    window = toy.windows(radius)[place]
    example = Example(rows=word_rows[window.centre], average=False, targets=window.context)
    return PiecesStep(toy, tuple(rows), word_rows, take_step(model, window, example, rate))
