"""The counts and corpus lines behind one of an n-gram's probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Longs
from ..corpus.concordance import Concordance, Line
from ..decoding.scores import best_first
from .ngram import UNKNOWN, NGram

FOLLOWERS = 5
LINES = 3


@dataclass(frozen=True)
class Term:
    """What the context of one length says about the token."""

    context: tuple[int, ...]  # in reading order; the end token stands for a sentence's start
    count: int  # how often the token followed the context in the corpus
    total: int  # how often anything did
    share: float  # what it adds to the probability


@dataclass(frozen=True)
class Evidence:
    token: int
    terms: tuple[Term, ...]  # from the longest context to the empty one
    discount: float  # taken from each count of the longest context
    followers: tuple[tuple[int, int], ...]  # (token, count) after `known`, commonest first
    lines: tuple[Line, ...]  # of the token after the longest context that it has followed

    @property
    def probability(self) -> float:
        return sum(term.share for term in self.terms)

    @property
    def backed_off(self) -> bool:
        """Whether the corpus never has the token after the whole context."""
        return self.terms[0].count == 0

    @property
    def known(self) -> Term:
        """The term of the longest context that the corpus has."""
        return next(term for term in self.terms if term.total)


def explain(ngram: NGram, index: Concordance, prefix: Sequence[int], token: int) -> Evidence:
    """`index` is of the stream that the n-gram was counted from."""
    state, end = ngram.state(prefix), ngram.end_id
    terms: dict[tuple[int, ...], Term] = {}
    followers = None
    for length, share in reversed(list(enumerate(ngram.shares(prefix, token)))):
        context = _in_reading_order(state[:length], end)
        counts = _follower_counts(index, context, end)
        # Near a sentence's start, several lengths are the same context.
        share += terms[context].share if context in terms else 0.0
        terms[context] = Term(context, int(counts[token]), int(counts.sum()), share)
        if followers is None and counts.any():
            commonest = best_first(np.where(counts > 0, counts, -np.inf), FOLLOWERS)
            followers = tuple((int(each), int(counts[each])) for each in commonest)
    seen = next((term.context for term in terms.values() if term.count), ())
    run = [each for each in (*seen, token) if each != end]
    lines = index.lines(run, LINES, first=seen[:1] == (end,), last=token == end) if run else []
    discount = ngram.tables[-1].discount if ngram.tables else 0.0
    return Evidence(token, tuple(terms.values()), discount, followers or (), tuple(lines))


def _in_reading_order(newest_first: list[int], end: int) -> tuple[int, ...]:
    length = newest_first.index(end) + 1 if end in newest_first else len(newest_first)
    return tuple(reversed(newest_first[:length]))


def _follower_counts(index: Concordance, context: tuple[int, ...], end: int) -> Longs:
    """How often each token follows the context, by id. The last id counts sentence ends."""
    stream = index.stream
    if not context:
        return np.append(stream.counts, stream.sentence_count)
    if UNKNOWN in context:
        return np.zeros(end + 1, np.int64)
    if not (run := [token for token in context if token != end]):
        return np.bincount(stream.ids[stream.bounds[:-1]], minlength=end + 1)
    starts = index.find(run, first=context[0] == end)
    after = starts + len(run)
    goes_on = after < index.sentence_around(starts)[1]
    return np.bincount(
        np.where(goes_on, stream.ids.take(after, mode="clip"), end), minlength=end + 1
    )
