"""One-hot against learned vectors, and the matrix product that joins the two."""

from dataclasses import asdict

from ...embeddings.textbook.records import Learning, cosines
from ...errors import Message
from ..picture import Picture
from ..record import pack

_COSINE_LABELS = {
    "oneHot": Message("One-hot: V = {count} numbers a word"),
    "learned": Message("Learned: d = {count} numbers a word"),
    "angle": Message("The angle between them"),
    "ghost": Message("one-hot: 90°"),
    "nearest": Message("Nearest to “{word}”: “{other}”"),
    "says": Message(
        "Each square is the cosine of two words: 1 (blue) for the same direction, 0 for a right "
        "angle. Skip-gram has trained for {steps} steps, to a loss of {loss}."
    ),
    "hint": Message("Click a square."),
}
_LOOKUP_LABELS = {
    "oneHot": Message("one-hot"),
    "matrix": Message("the embedding W"),
    "vector": Message("the word's vector"),
    "says": Message(
        "Every row is multiplied by 0, except row {row}. "
        "So PyTorch's nn.Embedding skips the arithmetic and fetches that row."
    ),
    "hint": Message("Click any word."),
}


def cosines_picture(learning: Learning, first: str, second: str) -> Picture:
    pair = learning.words.index(first), learning.words.index(second)
    record = asdict(learning) | {
        "pair": pair,
        "oneHotCosines": cosines(learning.one_hot),
        "cosines": cosines(learning.vectors),
        "angle": asdict(learning.angle(*pair)),
        "nearest": learning.nearest(pair[0]),
    }
    last = len(learning.vectors) - 1
    return Picture(
        "cosines", pack(record), last_step=last, opens="last", labels=_COSINE_LABELS, seconds=0.3
    )


def lookup_picture(learning: Learning) -> Picture:
    record = {"words": learning.words, "oneHot": learning.one_hot, "matrix": learning.vectors[-1]}
    return Picture("lookup", pack(record), last_step=len(learning.words) - 1, labels=_LOOKUP_LABELS)
