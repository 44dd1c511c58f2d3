"""Typed text, read with the words of a corpus."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from ..arrays import Ids, Longs
from ..errors import Message
from .chinese import segment_like
from .corpus import HAN
from .stream import TokenStream
from .words import fold_spelling, fold_words, split_words

_NONE = -1
_LONGEST = 12  # characters or words; anything longer is not looked for in pieces


def split_like(text: str, corpus: TokenStream) -> TokenStream:
    """`split_words` for a prompt or a sentence: it keeps whole what the corpus keeps whole."""
    lowered = fold_spelling(text)
    known = set(corpus.vocabulary) if HAN.search(lowered) else set()
    # Folded words are in lower case, and the text may not be: 阿q and 阿Q.
    known |= {it.upper() for it in re.findall(rf"{HAN.pattern}[a-z]", lowered) if it in known}
    return split_words(
        text, word_list=corpus.word_list, segmenter=lambda lines, _: segment_like(lines, known)
    )


@dataclass(frozen=True)
class Lookup:
    """What became of a typed word in a corpus."""

    word: str  # as typed
    spelling: str  # as the corpus spells it, or would
    count: int  # how often it is a word there
    pieces: tuple[str, ...] = ()  # the other words that its letters most often fall into
    cut_count: int = 0  # how often they fall into other words

    @property
    def is_cut(self) -> bool:
        """Whether keeping it whole would mend it."""
        return self.cut_count > self.count

    def message(self, min_count: int = 1) -> Message:
        """Why the word has no vector, where words below `min_count` get none."""
        if self.is_cut:
            return Message(
                "“{word}” is in the corpus {count:,} {count:time|times}, but is read as {pieces}.",
                word=self.word,
                count=self.count + self.cut_count,
                pieces=" / ".join(self.pieces),
            )
        if not self.count:
            return Message("“{word}” does not occur in the corpus.", word=self.word)
        if self.count < min_count:
            return Message(
                "“{word}” occurs only {count:,} {count:time|times}, and the minimum count is "
                "{least:,}.",
                word=self.word,
                count=self.count,
                least=min_count,
            )
        return Message(
            "“{word}” occurs {count:,} {count:time|times}.", word=self.word, count=self.count
        )


def look_up(word: str, folded: TokenStream) -> Lookup:
    """`folded` comes from `fold_words`.

    >>> corpus = fold_words(split_words("New York is big. I like New York."))
    >>> print(look_up("New York", corpus).message())
    “New York” is in the corpus 2 times, but is read as new / york.
    >>> print(look_up("big", corpus).message(min_count=5))
    “big” occurs only 1 time, and the minimum count is 5.
    """
    typed = fold_words(split_like(word, folded))
    parts = [typed.vocabulary[part] for part in typed.ids]
    is_chinese = bool(HAN.search(fold_spelling(word)))
    spelling = ("" if is_chinese else "_").join(parts) or fold_spelling(word)
    count = 0
    if spelling in folded.vocabulary:
        count = int(folded.counts[folded.vocabulary.index(spelling)])
    if len(spelling if is_chinese else parts) > _LONGEST:
        return Lookup(word, spelling, count)
    cuts = _cuts_of_han(spelling, folded) if is_chinese else _in_a_row(parts, folded)
    cuts.pop((spelling,), None)
    return Lookup(word, spelling, count, max(cuts, key=cuts.__getitem__, default=()), cuts.total())


def _in_a_row(parts: list[str], folded: TokenStream) -> Counter[tuple[str, ...]]:
    if len(parts) < 2 or not all(part in folded.vocabulary for part in parts):
        return Counter()
    tokens = [folded.vocabulary.index(part) for part in parts]
    runs = _runs_from(np.flatnonzero(folded.ids == tokens[0]), len(tokens), folded)
    return +Counter({tuple(parts): int((runs == tokens).all(axis=1).sum())})


def _cuts_of_han(spelling: str, folded: TokenStream) -> Counter[tuple[str, ...]]:
    """The runs of words that cover the spelling. It may begin and end inside a word."""
    words = folded.vocabulary
    holders = [token for token, word in enumerate(words) if spelling[0] in word]
    cuts: Counter[tuple[str, ...]] = Counter(
        {(words[it],): int(folded.counts[it]) for it in holders if spelling in words[it]}
    )
    beginnings = tuple(spelling[:end] for end in range(1, len(spelling)))
    openers = [it for it in holders if words[it].endswith(beginnings) and (words[it],) not in cuts]
    runs = _runs_from(np.flatnonzero(np.isin(folded.ids, openers)), len(spelling), folded)
    followers = [token for token, word in enumerate(words) if word[0] in spelling[1:]]
    for run in runs[np.isin(runs[:, 1:2], followers).any(axis=1)].tolist():
        pieces = [words[token] for token in run if token != _NONE]
        for length in range(2, len(pieces) + 1):
            if 0 <= "".join(pieces[:length]).find(spelling) < len(pieces[0]):
                cuts[tuple(pieces[:length])] += 1
                break
    return cuts


def _runs_from(places: Longs, length: int, stream: TokenStream) -> Ids:
    """A row of `length` tokens from each place, with _NONE past the end of its sentence."""
    ends = stream.bounds[np.searchsorted(stream.bounds, places, side="right")]
    rows = places[:, None] + np.arange(length)
    return np.where(rows < ends[:, None], stream.ids.take(rows, mode="clip"), _NONE)
