"""Train BPE on a text, and keep a record of every step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from ..arrays import Ids, Longs
from ..errors import Message, UserError
from ..progress import OnProgress, Progress, keep_going
from .alphabet import Alphabet, Unit, alphabet_of, cut
from .merging import LEADERS, History, merge_best_pairs, new_board
from .pair_table import MAX_SYMBOLS, MAX_TOKENS, Ledger, count_pairs, lay_out
from .tokenizer import Tokenizer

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


@dataclass(frozen=True, eq=False)
class Merges(Sequence[Merge]):
    """The merges by rank, made from the history's columns when asked for."""

    leaders: Ids
    first_token: int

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


@dataclass(frozen=True, eq=False)
class TrainedTokenizer(Tokenizer):
    history: History
    characters: int  # in the training text
    stop_reason: Message
    stopped: bool  # `on_progress` ended it

    @property
    def nbytes(self) -> int:
        """A bound that includes the labels and tables which are made on first use."""
        return self.history.leaders.nbytes + 400 * self.vocabulary_size

    @property
    def merges(self) -> Merges:
        return Merges(self.history.leaders[:-1], len(self.alphabet))


def train_bpe(
    text: str,
    *,
    merges: int = 2000,
    unit: Unit = "char",
    vocabulary_size: int | None = None,
    on_progress: OnProgress = keep_going,
) -> TrainedTokenizer:
    """Merge the most frequent adjacent pair `merges` times, or up to `vocabulary_size` tokens.

    >>> tokenizer = train_bpe("hug " * 5 + "pug " * 5 + "pun " * 12, merges=4)
    >>> [merge.count for merge in tokenizer.merges]
    [17, 12, 12, 10]
    """
    alphabet, merges, ledger, text_size = open_ledger(text, unit, merges, vocabulary_size)
    history = History(np.zeros((merges + 1, LEADERS, 3), np.int32), np.empty(merges + 1, np.int64))
    history.sizes[0] = text_size
    done, stopped = _merge_in_chunks(ledger, history, len(alphabet), on_progress)
    history = History(history.leaders[: done + 1].copy(), history.sizes[: done + 1].copy())
    pairs = history.leaders[:done, 0, :2].copy()
    reason = _stop_reason(done, merges, len(alphabet), stopped)
    return TrainedTokenizer(alphabet, pairs, history, len(text), reason, stopped)


def open_ledger(
    text: str, unit: Unit, merges: int, vocabulary_size: int | None = None, floor: int | None = None
) -> tuple[Alphabet, int, Ledger, int]:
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
    floor = floor or max(text_size // (64 * max(merges, 1000)), 1)
    return alphabet, merges, count_pairs(cells, lengths, floor, text_size), text_size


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
    ledger: Ledger, history: History, symbols: int, on_progress: OnProgress
) -> tuple[int, bool]:
    """How many merges were made, and whether `on_progress` asked to stop."""
    sizes: Longs = history.sizes
    wanted, step, stop, board = len(sizes) - 1, 0, 0, new_board()
    while True:
        step, at_floor = merge_best_pairs(ledger, board, history, step, stop, symbols)
        if at_floor:
            cells, lengths, floor = ledger.cells, ledger.lengths, max(ledger.floor // 4, 1)
            ledger, board = count_pairs(cells, lengths, floor, int(sizes[step])), new_board()
        elif step == wanted or step < stop:
            return step, False
        elif on_progress(Progress(step / wanted)):
            return step, True
        else:
            stop = min(step + MERGES_A_CHUNK, wanted)


def _stop_reason(done: int, wanted: int, symbols: int, stopped: bool) -> Message:
    if stopped:
        return Message("Training was stopped after {done:,} merges.", done=done)
    if done < wanted:
        return Message(
            "Training stopped at merge {done:,}: every word is one token, so no pair is left.",
            done=done,
        )
    if done == 0:
        return Message(
            "No merge was made: the {symbols:,} starting symbols already fill the vocabulary.",
            symbols=symbols,
        )
    return Message(
        "Training stopped at the size you chose: {size:,} tokens, {done:,} of them made by merges.",
        size=symbols + done,
        done=done,
    )
