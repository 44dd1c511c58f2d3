"""From a label on each token to named entities in the text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from .records import Span


@dataclass(frozen=True)
class TaggedToken:
    tag: str  # B-LOC begins a location, I-LOC is inside one, O is outside any entity
    word: int  # pieces of one word share this number
    start: int
    end: int


def merge_spans(tokens: Iterable[TaggedToken]) -> list[Span]:
    """Join B- and I- tags into spans. A word's first piece speaks for the whole word."""
    spans: list[Span] = []
    open_kind = ""  # of the entity that the last token was in
    last_word = None
    for token in tokens:
        position, _, kind = token.tag.partition("-")
        continues = token.word == last_word or (position == "I" and kind == open_kind)
        if not continues:
            open_kind = kind
            if kind:
                spans.append(Span(kind, token.start, token.end))
        elif open_kind:
            spans[-1] = replace(spans[-1], end=token.end)
        last_word = token.word
    return spans
