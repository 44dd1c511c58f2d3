"""The words and the lines of a corpus in which a token occurs."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import Bytes, Ids, Longs
from ..compiled import compiled_inline
from ..corpus.concordance import MATCH, PLAIN, REACH, Line, marked_line
from ..corpus.scanner import Pieces
from ..corpus.scanner_rules import BLANK, PADDING
from ..corpus.scanner_table import PieceTable, intern, new_table
from .alphabet import Symbols, cut
from .tokenizer import Tokenizer

WHOLE_PIECE = 10  # tokens; of a longer piece, such as a line of DNA, excerpts are shown
CONTEXT = 2  # tokens on each side of an excerpt's middle
LONGEST_EXAMPLE = 48  # characters
LINES = 3
MARGIN = 3 * REACH  # bytes read on each side of a token; a line shows only the nearest


class Example(NamedTuple):
    parts: list[tuple[str, bool]]  # a word or an excerpt, with the token's places marked True
    times: int


@dataclass(frozen=True)
class Occurrences:
    token: int
    total: int  # the places in the corpus that became this token
    unmerged: int  # those of them that no later merge took into a longer token
    words: int  # the distinct words that hold it
    examples: tuple[Example, ...]  # the commonest first
    lines: tuple[Line, ...]  # of the corpus, around the first of those examples


@dataclass(frozen=True, eq=False, repr=False)
class WordIndex:
    """Each distinct piece of a corpus as tokens."""

    tokens: Symbols
    counts: Ids
    words: Ids  # a number for each piece; two that differ only by a space at the edge share it
    text: Bytes  # the corpus as UTF-8
    first_seen: Ids  # the byte at which each piece first stands
    last_seen: Ids


def index_words(tokenizer: Tokenizer, text: str) -> WordIndex:
    pieces = cut(text, tokenizer.unit)
    tokens = tokenizer.encode_pieces(tokenizer.alphabet.symbols(pieces))
    first, last = np.full_like(pieces.counts, len(pieces.data)), np.zeros_like(pieces.counts)
    np.minimum.at(first, pieces.order, pieces.starts)
    np.maximum.at(last, pieces.order, pieces.starts)
    text_bytes = pieces.data[: -len(PADDING)]
    return WordIndex(tokens, pieces.counts, _word_numbers(pieces, first), text_bytes, first, last)


def _word_numbers(pieces: Pieces, first_seen: Ids) -> Ids:
    sizes = np.diff(pieces.offsets)
    before = (pieces.spellings[pieces.offsets[:-1]] == BLANK) & (sizes > 1)
    after = (pieces.spellings[pieces.offsets[1:] - 1] == BLANK) & (sizes > 1) & ~before
    numbers, table = np.empty_like(first_seen), new_table(len(sizes))
    _intern_all(
        table, pieces.data, first_seen + before.astype(np.int64), sizes - before - after, numbers
    )
    return numbers


@compiled_inline
def _intern_all(table: PieceTable, data: Bytes, starts: Longs, sizes: Longs, numbers: Ids) -> None:
    for piece in range(len(numbers)):
        numbers[piece] = intern(table, data, starts[piece], sizes[piece], 0)


def occurrences(tokenizer: Tokenizer, index: WordIndex, token: int, most: int = 24) -> Occurrences:
    """Where `token` stands in the corpus, on its own or as a part of a later token."""
    ids, offsets = index.tokens
    copies = tokenizer.totals([0] * token + [1])  # by id, how many of `token` it is made of
    places = np.flatnonzero((copies > 0)[ids])
    pieces = np.searchsorted(offsets, places, side="right") - 1
    times = index.counts[pieces].astype(np.int64)
    words = index.words[pieces]
    word_counts = np.bincount(words, times * (np.diff(pieces, prepend=-1) > 0))[words]
    firsts = np.unique(words, return_index=True)[1]
    is_long = offsets[pieces + 1] - offsets[pieces] > WHOLE_PIECE
    listed = np.union1d(firsts, np.flatnonzero(is_long))

    def example(hit: int) -> Example:
        first, last = offsets[pieces[hit] : pieces[hit] + 2].tolist()
        reach = CONTEXT if is_long[hit] else WHOLE_PIECE
        start, stop = max(first, places[hit] - reach), min(last, places[hit] + reach + 1)
        parts = _marked_text(_split(tokenizer, ids[start:stop].tolist(), token, copies))
        before, after = [("…", False)] * int(start > first), [("…", False)] * int(stop < last)
        return Example(before + parts + after, int(word_counts[hit]))

    commonest = listed[np.argsort(-word_counts[listed], kind="stable")[:most]]
    lines = dict.fromkeys(_lines(tokenizer, index, token, copies, places[commonest[:LINES]]))
    return Occurrences(
        token,
        total=int(times @ copies[ids[places]]),
        unmerged=int(times[ids[places] == token].sum()),
        words=len(firsts),
        examples=tuple(map(example, commonest.tolist())),
        lines=tuple(lines)[:LINES],
    )


def _lines(
    tokenizer: Tokenizer, index: WordIndex, token: int, copies: Longs, places: Longs
) -> Iterator[Line]:
    """The text around these places of `index.tokens`, where their words first and last stand."""
    ids, offsets = index.tokens
    widths = tokenizer.totals([len(symbol) for symbol in tokenizer.alphabet.spellings])
    for word_starts in (index.first_seen, index.last_seen):
        for place in places.tolist():
            piece = np.searchsorted(offsets, place, side="right") - 1
            start = word_starts[piece] + widths[ids[offsets[piece] : place]].sum()
            holder = ids[place]
            while holder != token:
                left, right = tokenizer.parts(holder)
                start, holder = (start, left) if copies[left] else (start + widths[left], right)
            stop = start + min(widths[token], MARGIN)
            edges = max(start - MARGIN, 0), start, stop, stop + MARGIN
            parts = [index.text[a:b].tobytes() for a, b in pairwise(edges)]
            if parts[1]:  # the text's last word ends with no space to mark
                yield marked_line(parts, [PLAIN, MATCH, PLAIN])


def _split(
    tokenizer: Tokenizer, ids: list[int], token: int, copies: Longs
) -> Iterator[tuple[bytes, bool]]:
    """The spelling of `ids` in parts, each of which is `token` or does not hold it."""
    waiting = ids[::-1]
    while waiting:
        part = waiting.pop()
        if part == token or not copies[part]:
            yield tokenizer.spell(part), part == token
        else:
            waiting += reversed(tokenizer.parts(part))


def _marked_text(parts: Iterator[tuple[bytes, bool]]) -> list[tuple[str, bool]]:
    """A character is marked if any of its bytes is."""
    decoder = codecs.getincrementaldecoder("utf-8")("ignore")
    characters, marked = list[tuple[str, bool]](), False
    for byte, is_token in ((byte, mark) for spelling, mark in parts for byte in spelling):
        if len(characters) == LONGEST_EXAMPLE:
            characters.append(("…", False))
            break
        marked |= is_token
        if character := decoder.decode(bytes([byte])):
            characters.append((character, marked))
            marked = False
    runs = groupby(characters, key=lambda character: character[1])
    return [("".join(character for character, _ in run), mark) for mark, run in runs]
