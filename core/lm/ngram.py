"""An interpolated Kneser-Ney n-gram model over token ids.

    P(w | context) = max(count(context, w) - D, 0) / count(context)
                     + backoff(context) × P(w | the context without its oldest token)

The longest contexts count occurrences. Shorter ones count the distinct tokens that came
before: "Francisco" is frequent, but it follows only "San", so it is a poor guess elsewhere.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Doubles, Ids, Longs
from ..corpus.stream import TokenStream
from ..errors import UserError
from ..progress import OnProgress, Progress, keep_going

MAX_ORDER = 6
UNKNOWN = -1  # a prompt's token that the vocabulary lacks, or a context that was never seen


@dataclass(frozen=True, eq=False)
class Table:
    """What followed the contexts of one length.

    A pair (number, token) is stored as the one key `number * size + token`, and keys are
    sorted, so a look-up is a binary search and a context's followers lie side by side.
    """

    contexts: Longs  # (the shorter context, the token before it); its place is its number
    grams: Longs  # (context, next token)
    shares: Doubles  # by gram: its discounted count over its context's total
    backoffs: Doubles  # by context: the mass that the discounts freed
    discount: float


@dataclass(frozen=True, eq=False)
class NGram:
    """The last id stands for the end of a sentence, and for all that precedes its start."""

    unigram: Doubles
    log_unigram: Doubles
    tables: tuple[Table, ...]  # for contexts of 1, 2, … order - 1 tokens
    stopped: bool = False

    @property
    def order(self) -> int:
        return len(self.tables) + 1

    @property
    def end_id(self) -> int:
        return len(self.unigram) - 1

    def __repr__(self) -> str:
        return f"NGram(order={self.order}, vocabulary={self.end_id:,})"

    def state(self, prefix: Sequence[int]) -> list[int]:
        """All that the model reads of a prefix: its last order - 1 tokens, newest first."""
        state = [self.end_id] * len(self.tables)
        for place, token in zip(range(len(state)), reversed(prefix), strict=False):
            if token == self.end_id:
                break
            state[place] = token
        return state

    def log_probs(self, prefixes: Sequence[Sequence[int]]) -> Doubles:
        size = len(self.unigram)
        states = np.array([self.state(prefix) for prefix in prefixes], dtype=np.int64)
        contexts = np.zeros(len(prefixes), dtype=np.int64)
        known: list[list[tuple[Table, int]]] = [[] for _ in prefixes]
        for table, earlier in zip(self.tables, states.T, strict=False):
            contexts = _find(table.contexts, contexts, earlier, size)
            for row in np.flatnonzero(contexts != UNKNOWN):
                known[row].append((table, int(contexts[row])))
        rows = np.empty((len(prefixes), size))
        for out, chain in zip(rows, known, strict=True):
            self._interpolate(chain, out)
        return rows

    def shares(self, prefix: Sequence[int], token: int) -> list[float]:
        """What the contexts of 0, 1, … order - 1 tokens each add to the token's probability."""
        size, shares = len(self.unigram), [float(self.unigram[token])]
        context = np.zeros(1, dtype=np.int64)
        for table, earlier in zip(self.tables, self.state(prefix), strict=True):
            context = _find(table.contexts, context, np.array([earlier]), size)
            [gram] = _find(table.grams, context, np.array([token]), size)
            backoff = 1.0 if context[0] == UNKNOWN else float(table.backoffs[context[0]])
            shares = [share * backoff for share in shares]
            shares.append(0.0 if gram == UNKNOWN else float(table.shares[gram]))
        return shares

    def stream_log_probs(self, stream: TokenStream) -> Doubles:
        """The log-probability of each token of a stream, and of each sentence's end."""
        size = len(self.unigram)
        targets = _with_endings(stream, self.end_id)
        probs = self.unigram[targets]
        earlier, contexts = targets, np.zeros(len(targets), dtype=np.int64)
        for table in self.tables:
            earlier = _one_further_back(earlier, targets, self.end_id)
            contexts = _find(table.contexts, contexts, earlier, size)
            grams = _find(table.grams, contexts, targets, size)
            probs *= np.where(contexts == UNKNOWN, 1.0, table.backoffs[contexts])
            probs += np.where(grams == UNKNOWN, 0.0, table.shares[grams])
        return np.log(probs)

    def _interpolate(self, chain: Sequence[tuple[Table, int]], out: Doubles) -> None:
        """Fill one row from its known contexts, shortest first.

        Most tokens never followed even the last token, and get a scaled unigram. Only those
        that did need a logarithm of their own.
        """
        size = len(self.unigram)
        backoff = math.prod(table.backoffs[context] for table, context in chain)
        np.add(self.log_unigram, math.log(backoff), out=out)
        if not chain:
            return
        followers, _ = _followers(*chain[0], size)
        probs = self.unigram[followers]
        for table, context in chain:
            tokens, shares = _followers(table, context, size)
            probs *= table.backoffs[context]
            probs[followers.searchsorted(tokens)] += shares
        out[followers] = np.log(probs)


def train_ngram(
    stream: TokenStream, *, order: int = 3, on_progress: OnProgress = keep_going
) -> NGram:
    """Count by sorting. If it is stopped, the result is a model of a lower order."""
    _check(stream, order)
    size = len(stream.vocabulary) + 1
    targets = _with_endings(stream, size - 1)
    earlier, contexts = targets, np.zeros(len(targets), dtype=np.int32)
    contexts_by_length: list[Longs] = []
    stopped = False
    while len(contexts_by_length) < order - 1 and not stopped:
        earlier = _one_further_back(earlier, targets, size - 1)
        distinct, contexts = _number(_keys(contexts, earlier, size))
        contexts_by_length.append(distinct)
        stopped = bool(on_progress(Progress(len(contexts_by_length) / order)))

    grams, counts = _count(_keys(contexts, targets, size))
    tables: list[Table] = []
    for distinct in reversed(contexts_by_length):
        tables.insert(0, Table(distinct, grams, *_discount(grams // size, counts)))
        # Dropping each distinct gram's oldest token leaves the continuation counts.
        grams, counts = _count(_keys(distinct[grams // size] // size, grams % size, size))
    shares, backoffs, _ = _discount(np.zeros_like(grams), counts)
    unigram = np.full(size, backoffs[0] / size)
    unigram[grams] += shares
    return NGram(unigram, np.log(unigram), tuple(tables), stopped)


def bits_per_character(ngram: NGram, held_out: TokenStream, characters: int) -> float:
    """The cost of a text that the model has not seen, tokenised with the same vocabulary."""
    return -float(ngram.stream_log_probs(held_out).sum()) / math.log(2) / characters


def _discount(contexts: Longs, counts: Longs) -> tuple[Doubles, Doubles, float]:
    """Take D from every count, and give what is freed to the shorter context."""
    once, twice = np.count_nonzero(counts == 1), np.count_nonzero(counts == 2)
    # Ney's estimate, which needs both kinds; a tiny or repeated text gets the customary value.
    discount = once / (once + 2 * twice) if once and twice else 0.75
    totals = np.bincount(contexts, weights=counts)
    backoffs = discount * np.bincount(contexts) / totals
    return (counts - discount) / totals[contexts], backoffs, float(discount)


def _with_endings(stream: TokenStream, end_id: int) -> Ids:
    return np.insert(stream.ids, stream.bounds[1:], end_id)


def _one_further_back(earlier: Ids, targets: Ids, end_id: int) -> Ids:
    """From the token k places before each target to the one k + 1 before, within its sentence."""
    shifted = np.roll(earlier, 1)
    shifted[np.roll(targets, 1) == end_id] = end_id
    return shifted


def _keys(numbers: Ids | Longs, tokens: Ids | Longs, size: int) -> Longs:
    keys = numbers.astype(np.int64)
    keys *= size
    keys += tokens
    return keys


def _count(keys: Longs) -> tuple[Longs, Longs]:
    """The distinct keys and their counts. It sorts in place, to spare a copy."""
    keys.sort()
    starts = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
    return keys[starts], np.diff(starts, append=len(keys))


def _number(keys: Longs) -> tuple[Longs, Ids]:
    """The distinct keys, and each key's place among them."""
    distinct, _ = _count(keys.copy())
    return distinct, distinct.searchsorted(keys).astype(np.int32)


def _find(keys: Longs, numbers: Longs, tokens: Ids | Longs, size: int) -> Longs:
    """The place of each (number, token) among sorted keys, or UNKNOWN."""
    wanted = _keys(numbers, tokens, size)
    places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return np.where((keys[places] == wanted) & (tokens >= 0) & (tokens < size), places, UNKNOWN)


def _followers(table: Table, context: int, size: int) -> tuple[Longs, Doubles]:
    start, stop = table.grams.searchsorted([context * size, (context + 1) * size])
    return table.grams[start:stop] - context * size, table.shares[start:stop]


def _check(stream: TokenStream, order: int) -> None:
    if order not in range(1, MAX_ORDER + 1):
        raise UserError(
            "The n-gram's order is {order}. Set it between 1 and {most}.",
            order=order,
            most=MAX_ORDER,
        )
    if len(stream.ids) == 0:
        raise UserError("There are no tokens to count. Choose a corpus with some text in it.")
