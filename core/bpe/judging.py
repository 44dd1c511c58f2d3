"""How well tokenizers suit a whole text: characters per token, and the words that they split."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Longs
from ..corpus.stream import TokenStream
from ..progress import OnProgress, Progress, keep_going
from .alphabet import Unit
from .compare import Token, as_bpe, as_pretrained
from .compression import hold_out, sizes_by_merge
from .excerpts import SLICE, even_sample
from .foreign import failing_as_user_error, unknown_id
from .labels import END_OF_WORD_LABEL
from .tokenizer import Tokenizer
from .training import MAX_MERGES, train_bpe

LONGEST_TEST = 2_000_000  # characters; a longer test text is measured on even slices of it
CHUNK = 20_000  # characters; `tokenizers` holds some hundred bytes for each token of a call
FREQUENT_WORDS = 500
LONGEST_WORD = 24  # characters

_WORD_END = re.compile(r"(?<=\S)\s")


@dataclass(frozen=True)
class Score:
    """What one tokenizer makes of the test text."""

    characters: int
    tokens: int
    unknowns: int
    stopped: bool = False

    @property
    def characters_per_token(self) -> float:
        return self.characters / self.tokens if self.tokens else 0.0


@dataclass(frozen=True, eq=False)
class Growth:
    """What our BPE makes of the test text at every vocabulary size."""

    symbols: int
    characters: int
    unknowns: int  # no merge takes an unknown character, so this is the same at every size
    tokens: Longs = field(repr=False)  # after 0, 1, 2, ... merges
    stopped: bool = False

    @property
    def largest(self) -> int:
        return self.symbols + len(self.tokens) - 1

    def at(self, vocabulary_size: int) -> Score:
        merges = min(max(vocabulary_size, self.symbols), self.largest) - self.symbols
        return Score(self.characters, int(self.tokens[merges]), self.unknowns)

    def overtakes(self, other: Score) -> int | None:
        """The smallest vocabulary size that needs fewer tokens than `other`, if there is one."""
        ahead = np.flatnonzero(self.tokens * other.characters < other.tokens * self.characters)
        return self.symbols + int(ahead[0]) if len(ahead) else None


class SplitWord(NamedTuple):
    word: str
    times: int
    tokens: tuple[Token, ...]


def growth(
    text: str, other: str | None = None, *, unit: Unit, on_progress: OnProgress = keep_going
) -> Growth:
    """Train as far as BPE goes, and test on `other`, or else on a held-out tenth of `text`."""
    training, test = _training_and_test(text, other)
    tokenizer = train_bpe(training, merges=MAX_MERGES, unit=unit, on_progress=on_progress)
    unknowns = int(np.sum(tokenizer.encode_array(test) == tokenizer.unknown_id))
    tokens = sizes_by_merge(tokenizer, test)
    return Growth(len(tokenizer.alphabet), len(test), unknowns, tokens, tokenizer.stopped)


def score(
    tokenizer: Any, text: str, other: str | None = None, *, on_progress: OnProgress = keep_going
) -> Score:
    """Test a `tokenizers.Tokenizer` on the same text as `growth` does."""
    _, test = _training_and_test(text, other)
    unknown = unknown_id(tokenizer)
    characters = tokens = unknowns = 0
    for chunk in _chunks(test):
        with failing_as_user_error():
            ids = tokenizer.encode(chunk, add_special_tokens=False).ids
        characters += len(chunk)
        tokens += len(ids)
        unknowns += ids.count(unknown)
        if characters < len(test) and on_progress(Progress(characters / len(test))):
            break
    return Score(characters, tokens, unknowns, stopped=characters < len(test))


def worst_words(
    tokenizer: Any, corpus: TokenStream, *, spaced: bool, most: int = 4
) -> list[SplitWord]:
    """The frequent words that ours or a `tokenizers.Tokenizer` cuts into the most tokens.

    An unknown token counts twice, and of equals the commoner word comes first.
    spaced: whether words follow a space, which GPT-2 and its kind take into their first token.
    """
    words = _frequent_words(corpus)
    cut = as_bpe if isinstance(tokenizer, Tokenizer) else as_pretrained

    def split(word: str) -> SplitWord:
        tokens = tuple(
            token
            for token in cut(" " * spaced + word, tokenizer).tokens
            if token.kind != "added" and token.label not in ("␣", END_OF_WORD_LABEL)
        )
        return SplitWord(word, words[word], tokens)

    def cost(word: SplitWord) -> int:
        return sum(1 + (token.kind == "unknown") for token in word.tokens)

    broken = [word for word in map(split, words) if cost(word) > 1]
    return sorted(broken, key=lambda word: (-cost(word), -word.times))[:most]


def _frequent_words(corpus: TokenStream) -> dict[str, int]:
    """The commonest words that are made of letters, with their counts."""
    words: dict[str, int] = {}
    for token in np.argsort(-corpus.counts, kind="stable").tolist():
        word = corpus.vocabulary[token]
        if word.isalpha() and len(word) <= LONGEST_WORD:
            words[word] = int(corpus.counts[token])
        if len(words) == FREQUENT_WORDS:
            break
    return words


def _training_and_test(text: str, other: str | None) -> tuple[str, str]:
    training, test = hold_out(text) if other is None else (text, other)
    return training, even_sample(test, slices=LONGEST_TEST // SLICE)


def _chunks(text: str) -> Iterator[str]:
    """Cut where a word ends, if one ends nearby, so that the chunks' tokens are the text's."""
    start = 0
    while start < len(text):
        end = _WORD_END.search(text, start + CHUNK, start + 2 * CHUNK)
        stop = end.start() if end else start + 2 * CHUNK
        yield text[start:stop]
        start = stop
