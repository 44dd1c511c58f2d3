"""b − a + c as one arrow drawn twice, with the ranked answers."""

from ...embeddings import WordVectors
from ...embeddings.queries import TRUSTED_COUNT, analogy_map
from ...errors import Message
from ..picture import Picture
from ..record import pack
from ..word_map import parts
from ..word_map.labels import LABELS

_LABELS = LABELS | {
    "arrows": Message("The same arrow twice. The answers are the words nearest to its tip."),
    "leftOut": Message("The three given words are left out."),
}
_TARGET = 3  # the sum's place among the points; the answers follow


def picture(space: WordVectors, word: str, *, minus: str, plus: str) -> Picture:
    found = analogy_map(space, word, minus=minus, plus=plus)
    drawn = [answer.word for answer in found.answers[: len(found.points) - _TARGET - 1]]
    ranking = {
        "formula": f"{word} − {minus} + {plus} ≈",
        "rows": parts.ranked(space, found.answers),
    }
    record = {
        **parts.places(found.points[None]),
        "words": [*found.given, "?", *drawn],
        "order": list(range(len(found.points))),
        "lit": [_TARGET + 1] if drawn else [],
        "groups": [0, 0, 0, 1] + [2] * len(drawn),
        "arrows": [(1, 0), (2, _TARGET)],
        "target": _TARGET,
        "trusted": TRUSTED_COUNT,
        "captions": [[("arrows", {})]],
        "rankings": [ranking],
    }
    return Picture("word_map", pack(record), labels=_LABELS)
