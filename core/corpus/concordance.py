"""Where each token occurs in a corpus, and the lines of the corpus around it.

This is an inverted index: all positions, sorted by the token that stands there.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple, Protocol

import numpy as np

from ..arrays import Ids, Longs
from ..compiled import compiled_inline
from .scanner import offsets_of
from .stream import TokenStream
from .words import are_words, with_spaces

PLAIN, MATCH, CONTEXT = range(3)
REACH = 48  # bytes of a line on each side of its marks: about 9 English words or 16 characters


class Speller(Protocol):
    def spell(self, token: int) -> bytes: ...


class Span(NamedTuple):
    text: str
    mark: int  # PLAIN, MATCH or CONTEXT


Line = tuple[Span, ...]


@dataclass(frozen=True, eq=False)
class Concordance:
    """A position is an index into `stream.ids`.

    >>> from .words import split_words
    >>> words = split_words("It rains. Then it pours, and it rains again.")
    >>> index, rains = index_tokens(words), words.vocabulary.index("rains")
    >>> index.positions(rains).tolist()
    [1, 9]
    >>> [span.text for span in index.lines([rains])[1]]
    ['Then it pours, and it ', 'rains', ' again.']
    """

    stream: TokenStream
    by_token: Ids = field(repr=False)  # token t stands at by_token[offsets[t] : offsets[t + 1]]
    offsets: Longs = field(repr=False)
    written: TokenStream = field(repr=False)  # what the lines show
    places: Ids | None = field(repr=False)  # each position in `written`, if that is another stream
    tokenizer: Speller | None = field(repr=False)

    def positions(self, token: int) -> Ids:
        """Where the token stands, in reading order."""
        return self.by_token[self.offsets[token] : self.offsets[token + 1]]

    def sentence_around(self, positions: Ids) -> tuple[Longs, Longs]:
        """The start and the end of the sentence of each position."""
        following = np.searchsorted(self.stream.bounds, positions, side="right")
        return self.stream.bounds[following - 1], self.stream.bounds[following]

    def find(self, tokens: Sequence[int], *, first: bool = False, last: bool = False) -> Ids:
        """Where these tokens begin, in a row within one sentence.

        With `first` they must open the sentence, and with `last` close it.
        """
        ids = self.stream.ids
        rarest = int(np.argmin(self.stream.counts[list(tokens)]))
        starts = self.positions(tokens[rarest]) - np.int32(rarest)
        starts = starts[(starts >= 0) & (starts <= len(ids) - len(tokens))]
        for offset, token in enumerate(tokens):
            starts = starts[ids[starts + offset] == token]
        opening, closing = self.sentence_around(starts)
        ends = starts + len(tokens)
        fits = (ends == closing) if last else (ends <= closing)
        found: Ids = starts[fits & (starts == opening) if first else fits]
        return found

    def windows(self, token: int, window: int) -> tuple[Ids, Ids]:
        """Each position of the token, paired with each one within `window` in its sentence.

        The nearest pairs come first. `np.bincount(stream.ids[around])` counts the context words.
        """
        centres = self.positions(token)
        opening, closing = self.sentence_around(centres)
        steps = np.outer(np.arange(1, window + 1), [-1, 1]).astype(np.int32).reshape(-1, 1)
        around = centres + steps  # (2 × window, occurrences)
        inside = (around >= opening) & (around < closing)
        return np.broadcast_to(centres, around.shape)[inside], around[inside]

    def lines(
        self, tokens: Sequence[int], count: int = 3, *, first: bool = False, last: bool = False
    ) -> list[Line]:
        """Up to `count` different lines that hold these tokens in a row, from all over the text."""
        starts = self.find(tokens, first=first, last=last)
        spaced = starts[:: max(len(starts) // count, 1)].tolist() + starts[: 8 * count].tolist()
        return _distinct((self.line(start, len(tokens)) for start in spaced), count)

    def lines_near(self, token: int, context: int, window: int, count: int = 3) -> list[Line]:
        """Lines in which `context` stands within `window` of the token, the nearest first."""
        centres, around = self.windows(token, window)
        chosen = np.flatnonzero(self.stream.ids[around] == context)[: 8 * count]
        return _distinct((self.line(centres[at], context=[around[at]]) for at in chosen), count)

    def line(self, start: int, length: int = 1, *, context: Sequence[int] = ()) -> Line:
        """The sentence around `length` tokens from `start`, cut short where it is long."""
        marks = dict.fromkeys(context, CONTEXT) | dict.fromkeys(range(start, start + length), MATCH)
        if self.places is not None:
            marks = {int(self.places[position]): mark for position, mark in marks.items()}
        sentence = np.searchsorted(self.written.bounds, min(marks), side="right")
        opening, closing = self.written.bounds[sentence - 1 : sentence + 1].tolist()
        shown = range(max(opening, min(marks) - 2 * REACH), min(closing, max(marks) + 2 * REACH))
        spellings = self._spell(self.written.ids[shown.start : shown.stop].tolist())
        return marked_line(spellings, [marks.get(position, PLAIN) for position in shown])

    def _spell(self, tokens: list[int]) -> list[bytes]:
        if self.tokenizer:
            return [self.tokenizer.spell(token) for token in tokens]
        words = with_spaces(self.written.vocabulary[token] for token in tokens)
        return [word.encode("utf-8", "surrogatepass") for word in words]


def index_tokens(stream: TokenStream, tokenizer: Speller | None = None) -> Concordance:
    """Index a stream of words, or a stream of BPE tokens with the tokenizer that spells them."""
    return Concordance(stream, *_sorted_positions(stream), stream, None, tokenizer)


def index_folded_words(folded: TokenStream, words: TokenStream) -> Concordance:
    """Index `fold_words(words)`. The lines show `words`, with case and punctuation."""
    places = np.flatnonzero(are_words(words.vocabulary).take(words.ids)).astype(np.int32)
    return Concordance(folded, *_sorted_positions(folded), words, places, None)


def _sorted_positions(stream: TokenStream) -> tuple[Ids, Longs]:
    by_token, offsets = np.empty(len(stream.ids), np.int32), offsets_of(stream.counts)
    _counting_sort(stream.ids, offsets.copy(), by_token)
    return by_token, offsets


@compiled_inline
def _counting_sort(ids: Ids, next_free: Longs, by_token: Ids) -> None:
    for position in range(len(ids)):
        by_token[next_free[ids[position]]] = position
        next_free[ids[position]] += 1


def _distinct(lines: Iterable[Line], count: int) -> list[Line]:
    kept: dict[Line, None] = {}
    for line in lines:
        kept[line] = None
        if len(kept) == count:
            break
    return list(kept)


def marked_line(spellings: list[bytes], marks: list[int]) -> Line:
    """A token may hold only part of a character; the whole character is then marked."""
    data = np.frombuffer(b"".join(spellings), np.uint8)
    by_byte = np.repeat(marks, [len(spelling) for spelling in spellings])
    starts = np.flatnonzero(data & 0xC0 != 0x80)
    by_character = np.maximum.reduceat(by_byte, starts).tolist()
    spans, edges = [], [*starts.tolist(), len(data)]
    for mark, group in groupby(range(len(starts)), by_character.__getitem__):
        run = list(group)
        text = data[edges[run[0]] : edges[run[-1] + 1]].tobytes().decode("utf-8", "ignore")
        spans.append(Span(re.sub(r"\s+", " ", text), mark))
    return _shortened(_spaces_unmarked(spans))


def _spaces_unmarked(spans: list[Span]) -> list[Span]:
    """A mark hugs its word. The line begins and ends with a plain span, which may be empty."""
    parts = [Span("", PLAIN)]
    for text, mark in spans:
        if mark != PLAIN and text.strip():
            before, word, after = text.partition(text.strip())
            parts += [Span(before, PLAIN), Span(word, mark), Span(after, PLAIN)]
        else:
            parts += [Span(text, mark), Span("", PLAIN)]
    runs = groupby(parts, lambda span: span.mark)
    return [Span("".join(span.text for span in run), mark) for mark, run in runs]


def _shortened(spans: list[Span]) -> Line:
    before, after = _start_of(spans[0].text.lstrip()[::-1])[::-1], _start_of(spans[-1].text)
    line = [Span(before, PLAIN), *spans[1:-1], Span(after.rstrip(), PLAIN)]
    return tuple(span for span in line if span.text)


def _start_of(text: str) -> str:
    """At most `REACH` bytes, ending on a whole word if one ends near there."""
    start = text.encode()[:REACH].decode("utf-8", "ignore")
    return text if start == text else re.sub(r"(?<=\S) \S{0,15}$", "", start) + "…"
