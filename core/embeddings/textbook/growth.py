"""How the set of n-grams grows as a corpus is read: the reason fastText hashes them."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Longs
from ...corpus.stream import TokenStream
from ..subwords import ngrams

POINTS = 80
# The n-grams are held as strings, so reading ends at either limit. The trend is plain by then.
MOST_WORDS = 1_000_000
MOST_CHARACTERS = 200_000  # in distinct words


@dataclass(frozen=True, eq=False, repr=False)
class Growth:
    words_read: Longs
    distinct_words: Longs
    distinct_ngrams: Longs
    whole_corpus: bool

    def __repr__(self) -> str:
        return f"<Growth: {self.distinct_ngrams[-1]:,} n-grams in {self.words_read[-1]:,} words>"


def ngram_growth(
    stream: TokenStream, *, shortest: int = 3, longest: int = 6, seed: int = 0
) -> Growth:
    """Count distinct words and distinct n-grams at even points through the corpus.

    It is read in random order, so the curve shows its size and not the order of its chapters.
    """
    shuffled = np.random.default_rng(seed).permutation(stream.ids[:MOST_WORDS])
    words, first_places = np.unique(shuffled, return_index=True)
    order = first_places.argsort()
    end = len(shuffled)

    seen: set[str] = set()
    totals = [0]  # distinct n-grams after 0, 1, 2, ... distinct words
    characters = 0
    for word, place in zip(words[order].tolist(), first_places[order].tolist(), strict=True):
        characters += len(stream.vocabulary[word])
        if characters > MOST_CHARACTERS:
            end = place
            break
        seen.update(ngrams(stream.vocabulary[word], shortest, longest))
        totals.append(len(seen))

    words_read = np.unique(np.linspace(0, end, POINTS).round().astype(np.int64))
    distinct_words = np.searchsorted(first_places[order], words_read)
    distinct_ngrams = np.array(totals)[distinct_words]
    return Growth(words_read, distinct_words, distinct_ngrams, end == len(stream.ids))
