"""Train BPE on a text, and keep a record of every step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from ..arrays import Ids, Longs
from ..errors import Message, UserError
from ..progress import OnProgress, Progress, keep_going
from .alphabet import Alphabet, Unit, alphabet_of, cut
from .excerpts import even_sample
from .merge_loop import LEADERS, History, merge_best_pairs, new_top_pairs
from .pair_table import MAX_SYMBOLS, MAX_TOKENS, PairTable, count_pairs, lay_out
from .tokenizer import Tokenizer

USUAL_MERGES = 2000
MAX_MERGES = 100_000
MERGES_A_CHUNK = 500


@dataclass(frozen=True)
class Merge:
    rank: int
    left: int
    right: int
    token: int
    count: int  # of adjacent positions, when it was chosen
    tied: bool  # another pair had the same count


@dataclass(frozen=True, eq=False, repr=False)
class Merges(Sequence[Merge]):
    """The merges by rank, made from the history's columns when asked for."""

    leaders: Ids
    first_token: int

    def __repr__(self) -> str:
        return f"<{len(self):,} merges>"

    def __len__(self) -> int:
        return len(self.leaders)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    @overload
    def __getitem__(self, index: int) -> Merge: ...
    @overload
    def __getitem__(self, index: slice) -> list[Merge]: ...
    def __getitem__(self, index: int | slice) -> Merge | list[Merge]:
        if isinstance(index, slice):
            return [self[rank] for rank in range(len(self))[index]]
        rank = range(len(self))[index]
        (left, right, count), runner_up = self.leaders[rank, :2].tolist()
        return Merge(rank, left, right, self.first_token + rank, count, runner_up[2] == count)


@dataclass(frozen=True, eq=False, repr=False)
class TrainedTokenizer(Tokenizer):
    history: History
    characters: int  # in the training text
    excerpt: str  # slices from all over it, for pictures
    stop_reason: Message
    stopped: bool  # `on_progress` ended it

    @property
    def nbytes(self) -> int:
        """A bound that includes the labels and tables which are made on first use."""
        return self.history.leaders.nbytes + 400 * self.vocabulary_size + 4 * len(self.excerpt)

    @property
    def merges(self) -> Merges:
        return Merges(self.history.leaders[:-1], len(self.alphabet))


def train_bpe(
    text: str,
    *,
    merges: int = USUAL_MERGES,
    unit: Unit = "char",
    vocabulary_size: int | None = None,
    on_progress: OnProgress = keep_going,
) -> TrainedTokenizer:
    """Merge the most frequent adjacent pair `merges` times, or up to `vocabulary_size` tokens.

    >>> tokenizer = train_bpe("hug " * 5 + "pug " * 5 + "pun " * 12, merges=4)
    >>> [merge.count for merge in tokenizer.merges]
    [17, 12, 12, 10]
    """
    alphabet, merges, table, text_size = start_training(text, unit, merges, vocabulary_size)
    history = History(np.zeros((merges + 1, LEADERS, 3), np.int32), np.empty(merges + 1, np.int64))
    history.sizes[0] = text_size
    done, stopped = _merge_in_chunks(table, history, len(alphabet), on_progress)
    history = History(history.leaders[: done + 1].copy(), history.sizes[: done + 1].copy())
    pairs = history.leaders[:done, 0, :2].copy()
    reason = _stop_reason(done, merges, len(alphabet), stopped)
    return TrainedTokenizer(alphabet, pairs, history, len(text), even_sample(text), reason, stopped)


def start_training(
    text: str,
    unit: Unit,
    merges: int,
    vocabulary_size: int | None = None,
    min_count: int | None = None,
) -> tuple[Alphabet, int, PairTable, int]:
    """The alphabet, the number of merges to make, the first counts and the length in symbols."""
    pieces = cut(text, unit)
    alphabet = alphabet_of(pieces, unit)
    if vocabulary_size is not None:
        merges = max(vocabulary_size - len(alphabet), 0)
    symbols = alphabet.symbols(pieces)
    text_size = int((np.diff(symbols.offsets) * pieces.counts).sum())
    _check(merges, len(alphabet), text_size)
    cells, lengths = lay_out(symbols, pieces.counts), np.ones(len(alphabet) + merges + 1, np.int32)
    del pieces, symbols
    # In prose, merge k joins a pair that occurs about text_size / 30k times. A guess that is too
    # high costs a recount, never a wrong merge.
    min_count = min_count or max(text_size // (64 * max(merges, 1000)), 1)
    return alphabet, merges, count_pairs(cells, lengths, min_count, text_size), text_size


def _check(merges: int, symbols: int, text_size: int) -> None:
    most = min(MAX_MERGES, MAX_TOKENS - symbols)
    if text_size == 0:
        raise UserError("The text is empty, so there is nothing to merge. Give it a few words.")
    if text_size > MAX_SYMBOLS or most < 0:
        raise UserError("The text has more symbols than BPE can count. Use a part of it.")
    if not isinstance(merges, int | np.integer) or not 0 <= merges <= most:
        raise UserError(
            "The number of merges is {merges}. Choose a whole number from 0 to {most:,}.",
            merges=merges,
            most=most,
        )


def _merge_in_chunks(
    table: PairTable, history: History, symbols: int, on_progress: OnProgress
) -> tuple[int, bool]:
    """How many merges were made, and whether `on_progress` asked to stop."""
    sizes: Longs = history.sizes
    wanted, step, stop, top = len(sizes) - 1, 0, 0, new_top_pairs()
    while True:
        step, must_recount = merge_best_pairs(table, top, history, step, stop, symbols)
        if must_recount:
            cells, lengths, min_count = table.cells, table.lengths, max(table.min_count // 4, 1)
            table, top = count_pairs(cells, lengths, min_count, int(sizes[step])), new_top_pairs()
        elif step == wanted or step < stop:
            return step, False
        elif on_progress(Progress(step / wanted)):
            return step, True
        else:
            stop = min(step + MERGES_A_CHUNK, wanted)


def _stop_reason(done: int, wanted: int, symbols: int, stopped: bool) -> Message:
    if stopped:
        return Message("Training was stopped after {done:,} {done:merge|merges}.", done=done)
    if done < wanted:
        return Message(
            "Training stopped at merge {done:,}: every word is one token, so no pair is left.",
            done=done,
        )
    if done == 0:
        return Message(
            "No merge was made: the {symbols:,} starting symbols already fill the vocabulary. "
            "Choose a larger one.",
            symbols=symbols,
        )
    return Message(
        "The vocabulary is full: {size:,} tokens, {done:,} of them made by merges.",
        size=symbols + done,
        done=done,
    )
