"""Finds a corpus sentence that uses one of a sentence's words in another setting."""

import numpy as np

from ...bpe import Tokenizer
from ...corpus.stream import TokenStream

PLACES = range(3, 11)  # with some tokens before it to attend to, and early enough to be in sight
LENGTHS = range(6, 20)  # tokens
OCCURRENCES_TRIED = 200


def other_sentence(sentence: str, stream: TokenStream, tokenizer: Tokenizer) -> str:
    """It shares as long a token as can be found, after a different token. Empty if none does."""
    ids = tokenizer.encode(sentence)

    def appeal(place: int) -> tuple[bool, int]:
        return place + 1 in PLACES, sum(map(str.isalpha, tokenizer.decode([ids[place]])))

    for place in sorted(range(1, len(ids)), key=appeal, reverse=True):
        if not appeal(place)[1]:
            continue
        for at in np.flatnonzero(stream.ids == ids[place])[:OCCURRENCES_TRIED]:
            number = int(stream.bounds.searchsorted(at, side="right")) - 1
            found = stream.sentence(number)
            fits = len(found) in LENGTHS and at - stream.bounds[number] in PLACES
            if fits and stream.ids[at - 1] != ids[place - 1]:
                return " ".join(tokenizer.decode(found.tolist()).split())
    return ""
