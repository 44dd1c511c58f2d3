"""The merges that are worth a pause: the first whole word, the text at half its length."""

from collections.abc import Callable

import numpy as np
import regex

from ..corpus.words import split_words
from ..errors import Message
from .training import TrainedTokenizer

SEARCHED = 3000  # how many merges are searched for a first of its kind
LONG_WORD = 7  # letters

# A word with its edge marked, as either unit does it, or a Chinese word, which has no mark.
_WORD = regex.compile(r" \p{L}{2,}|\p{L}{2,} |\p{Han}{2,}")


def milestones(tokenizer: TrainedTokenizer) -> list[tuple[int, Message]]:
    """(step, what happened), in order. At step k, k merges have been made."""
    first_token = len(tokenizer.alphabet)
    tokens = range(first_token, min(tokenizer.vocabulary_size, first_token + SEARCHED))
    is_word = _word_test(tokenizer)
    found = []

    def spelled(token: int) -> str:
        return tokenizer.spell(token).decode("utf-8", "replace")

    def first(test: Callable[[int], bool]) -> list[tuple[int, str]]:
        token = next((t for t in tokens if tokenizer.lengths[t] < 60 and test(t)), None)
        return [] if token is None else [(token - first_token + 1, spelled(token).strip())]

    if tokenizer.unit == "byte":
        for step, character in first(lambda t: len(spelled(t)) == 1 and spelled(t).isalpha()):
            message = Message("The first letter built from bytes: {letter}", letter=character)
            found.append((step, message))
    for step, word in first(is_word):
        found.append((step, Message("The first whole word: {word}", word=word)))
    for step, word in first(lambda t: len(spelled(t).strip()) >= LONG_WORD and is_word(t)):
        found.append((step, Message("The first long word: {word}", word=word)))
    sizes = tokenizer.history.sizes
    for parts in (2, 3, 4):
        for step in np.flatnonzero(parts * sizes <= sizes[0])[:1].tolist():
            message = Message("The corpus is down to 1/{parts} of its length", parts=parts)
            found.append((step, message))
    for rank in np.flatnonzero(tokenizer.history.leaders[:-1, 0, 2] == 1)[:1].tolist():
        found.append((rank + 1, Message("No pair occurs twice any more: BPE is now memorising")))
    return sorted(found, key=lambda milestone: milestone[0])


def _word_test(tokenizer: TrainedTokenizer) -> Callable[[int], bool]:
    """`he</w>` spells a word but mostly ends `the`. A whole word mostly stands on its own."""
    words = split_words(tokenizer.excerpt)
    scale = tokenizer.characters / len(tokenizer.excerpt)
    counts = dict(zip(words.vocabulary, words.counts * scale, strict=True))

    def is_word(token: int) -> bool:
        spelled = tokenizer.spell(token).decode("utf-8", "replace")
        merged = tokenizer.history.leaders[token - len(tokenizer.alphabet), 0, 2]
        return bool(_WORD.fullmatch(spelled) and 2 * counts.get(spelled.strip(), 0) > merged)

    return is_word
