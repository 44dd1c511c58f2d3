"""How often a corpus uses its words."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Longs
from .stream import TokenStream

TOP = 15
CURVE_POINTS = 400


@dataclass(frozen=True, eq=False)
class Frequencies:
    total: int
    distinct: int
    once: int  # distinct words that occur only once
    sentences: int
    # Each of the first ranks, then ranks ever further apart, as a logarithmic axis shows them.
    ranks: Longs
    counts: Longs
    words: tuple[str, ...]


def frequencies(words: TokenStream) -> Frequencies:
    """`words` has its ids by falling count, so the word of rank r has id r − 1."""
    distinct = len(words.vocabulary)
    log_spaced = np.geomspace(1, max(distinct, 1), CURVE_POINTS).round().astype(np.int64)
    ranks = np.union1d(np.arange(1, TOP + 1), log_spaced)
    ranks = ranks[ranks <= distinct]
    return Frequencies(
        total=len(words.ids),
        distinct=distinct,
        once=int(np.count_nonzero(words.counts == 1)),
        sentences=words.sentence_count,
        ranks=ranks,
        counts=words.counts[ranks - 1],
        words=tuple(words.vocabulary[rank - 1] for rank in ranks),
    )
