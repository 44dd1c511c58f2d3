"""The words of a corpus in which a token occurs."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ..arrays import Ids, Longs
from .alphabet import Symbols, cut
from .tokenizer import Tokenizer

WHOLE_PIECE = 10  # tokens; of a longer piece, such as a line of DNA, excerpts are shown
CONTEXT = 2  # tokens on each side of an excerpt's middle
LONGEST_EXAMPLE = 48  # characters


class Example(NamedTuple):
    parts: list[tuple[str, bool]]  # a word or an excerpt, with the token's places marked True
    times: int


@dataclass(frozen=True)
class Occurrences:
    token: int
    total: int  # the places in the corpus that became this token
    unmerged: int  # those of them that no later merge took into a longer token
    words: int  # the distinct pieces that hold it
    examples: tuple[Example, ...]  # the commonest first


@dataclass(frozen=True, eq=False)
class WordIndex:
    """Each distinct piece of a corpus as tokens."""

    tokens: Symbols
    counts: Ids


def index_words(tokenizer: Tokenizer, text: str) -> WordIndex:
    pieces = cut(text, tokenizer.unit)
    symbols = tokenizer.alphabet.symbols(pieces)
    return WordIndex(tokenizer.encode_pieces(symbols), pieces.counts)


def occurrences(tokenizer: Tokenizer, index: WordIndex, token: int, most: int = 24) -> Occurrences:
    """Where `token` stands in the corpus, on its own or as a part of a later token."""
    ids, offsets = index.tokens
    copies = _copies_inside(tokenizer, token)
    places = np.flatnonzero((copies > 0)[ids])
    pieces = np.searchsorted(offsets, places, side="right") - 1
    times = index.counts[pieces].astype(np.int64)
    is_first = np.diff(pieces, prepend=-1) > 0
    is_long = offsets[pieces + 1] - offsets[pieces] > WHOLE_PIECE
    listed = np.flatnonzero(is_first | is_long)

    def example(hit: int) -> Example:
        first, last = offsets[pieces[hit] : pieces[hit] + 2].tolist()
        reach = CONTEXT if is_long[hit] else WHOLE_PIECE
        start, stop = max(first, places[hit] - reach), min(last, places[hit] + reach + 1)
        parts = _marked_text(_split(tokenizer, ids[start:stop].tolist(), token, copies))
        before, after = [("…", False)] * int(start > first), [("…", False)] * int(stop < last)
        return Example(before + parts + after, int(times[hit]))

    commonest = listed[np.argsort(-times[listed], kind="stable")[:most]]
    return Occurrences(
        token,
        total=int(times @ copies[ids[places]]),
        unmerged=int(times[ids[places] == token].sum()),
        words=int(is_first.sum()),
        examples=tuple(map(example, commonest.tolist())),
    )


def _copies_inside(tokenizer: Tokenizer, token: int) -> Longs:
    """By id, how many times `token` stands in that token's family tree."""
    copies = [0] * tokenizer.vocabulary_size
    copies[token] = 1
    for later, (left, right) in enumerate(tokenizer.pairs.tolist(), len(tokenizer.alphabet)):
        copies[later] += copies[left] + copies[right]
    return np.array(copies, np.int64)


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
