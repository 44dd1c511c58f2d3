"""A training run from start to end: the table, the rounds, the loss curve and the snapshots."""

from collections.abc import Iterator, Sequence
from itertools import islice
from threading import Barrier, BrokenBarrierError

import numpy as np

from ..arrays import Floats, Longs
from ..compiled import WORKERS, in_parallel
from ..corpus.stream import TokenStream
from ..errors import UserError
from ..progress import OnProgress, Progress, keep_going
from .examples import Text, frequent_tokens, prepare_text
from .options import Options
from .replicas import Pieces, compose, merge_changes
from .simd import padded_rows
from .subwords import NgramTable, build_table
from .vectors import Embeddings, Snapshots
from .worker import Worker

SYNC_WORDS = 20_000  # the most words that a worker reads before the replicas are merged
FEWEST_ROUNDS = 50  # a short run merges more often
FIRST_RATE = 0.05
LAST_RATE = 0.0002  # the learning rate falls to this in a straight line
REPORTS = 40  # points on the loss curve; a long run has more, so that Stop answers soon
MOST_ROUNDS_UNREPORTED = 8
SNAPSHOT_WORDS = 1000
SNAPSHOTS = 36

Round = tuple[float, list[Longs]]  # the learning rate, and each worker's passages


def train_on_stream(
    stream: TokenStream, options: Options, *, on_progress: OnProgress = keep_going
) -> Embeddings:
    """Train a vector for each word or BPE token that occurs `min_count` times or more."""
    tokens = frequent_tokens(stream, options.min_count)
    words = tuple(stream.vocabulary[token] for token in tokens.tolist())
    text = prepare_text(stream, tokens, options.subsample)
    pieces, ngrams = _cut_into_pieces(words, options)
    rng = np.random.default_rng(options.seed)
    table = _first_table(len(words), int(pieces.rows.max()) + 1, options.dim, rng)
    workers = [Worker(text, pieces, table, options, own) for own in rng.spawn(WORKERS)]

    inputs, shares = table[len(words) :, : options.dim], _shares_of_mean(pieces)[len(words) :]

    def mean() -> Floats:
        return np.asarray(np.einsum("r,rd->d", shares, inputs))

    def vectors(count: int) -> Floats:
        """Centred: a direction that all words share says nothing, and would blur every cosine."""
        composed = padded_rows(min(count, len(words)), options.dim)
        compose(table, pieces, composed)
        return composed[:, : options.dim] - mean()

    round_count, rounds = _plan_rounds(text, options, rng)
    frames = np.empty((SNAPSHOTS, min(SNAPSHOT_WORDS, len(words)), options.dim), np.float16)
    frames[0], frame_times, curve = vectors(SNAPSHOT_WORDS), [0.0], []
    done, stopped = 0, False
    while done < round_count and not stopped:
        # The first rounds change the most, so each is reported, and snapshots are closer together.
        size = max(1, min(done // 8, round_count // REPORTS, MOST_ROUNDS_UNREPORTED))
        loss = _run_rounds(workers, list(islice(rounds, size)))
        done = min(done + size, round_count)
        fraction = done / round_count
        if loss is not None:
            curve.append((fraction, loss))
        stopped = bool(on_progress(Progress(fraction, loss))) and done < round_count
        if stopped or fraction >= (len(frame_times) / (SNAPSHOTS - 1)) ** 2:
            frames[len(frame_times)] = vectors(SNAPSHOT_WORDS)
            frame_times.append(fraction)

    trained = vectors(len(words))
    if not np.isfinite(trained).all():
        raise UserError("Training diverged. Lower the window or the number of negatives.")
    times, losses = np.array(curve).reshape(-1, 2).T
    return Embeddings(
        words=words,
        vectors=trained,
        counts=stream.counts[tokens],
        options=options,
        loss_epochs=times * options.epochs,
        losses=losses,
        snapshots=Snapshots(np.array(frame_times) * options.epochs, frames[: len(frame_times)]),
        ngrams=ngrams,
        ngram_vectors=inputs[len(words) :] - mean() if ngrams else trained[:0],
        seconds=sum(worker.seconds for worker in workers),
        stopped=stopped,
    )


def _cut_into_pieces(words: Sequence[str], options: Options) -> tuple[Pieces, NgramTable | None]:
    """The table holds V output rows, then V input rows, then fastText's n-gram rows."""
    size = len(words)
    own_rows = np.arange(size, 2 * size, dtype=np.int32)
    if options.method != "fasttext":
        return Pieces(own_rows, np.arange(size + 1, dtype=np.int32)), None
    ngrams, ngram_rows, per_word = build_table(words, options.shortest, options.longest)
    rows = np.insert(ngram_rows + 2 * size, np.cumsum(per_word) - per_word, own_rows)
    return Pieces(rows, np.append(0, np.cumsum(per_word + 1)).astype(np.int32)), ngrams


def _shares_of_mean(pieces: Pieces) -> Floats:
    """Each row's weight in the mean of all the words' vectors."""
    sizes = np.diff(pieces.starts)
    return np.bincount(pieces.rows, np.repeat(1 / (sizes * len(sizes)), sizes)).astype(np.float32)


def _first_table(outputs: int, rows: int, dim: int, rng: np.random.Generator) -> Floats:
    """Output vectors start at zero, input vectors as noise within ±1/√dim. Padding stays zero.

    With word2vec's ±1/dim both are nearly zero, and the first epochs go on growing them.
    """
    table = padded_rows(rows, dim)
    inputs = table[outputs:]
    rng.random(dtype=np.float32, out=inputs)
    inputs -= 0.5
    inputs *= np.where(np.arange(table.shape[1]) < dim, 2 / dim**0.5, 0).astype(np.float32)
    return table


def _first_rate(text: Text, options: Options) -> float:
    """A word that fills k places of CBOW's window takes k steps at once, and would overshoot."""
    if options.method != "cbow":
        return FIRST_RATE
    kept = np.bincount(text.words, minlength=len(text.keep)) * text.keep
    repeats = options.window * float(np.square(kept / kept.sum()).sum())
    return FIRST_RATE / max(repeats, 1)


def _plan_rounds(
    text: Text, options: Options, rng: np.random.Generator
) -> tuple[int, Iterator[Round]]:
    """How many rounds there are, and each in turn. Every epoch shuffles the passages anew."""
    passages = len(text.passages) - 1
    wanted = max(-(-len(text.words) // (WORKERS * SYNC_WORDS)), -(-FEWEST_ROUNDS // options.epochs))
    per_epoch = min(wanted, -(-passages // WORKERS))
    count = per_epoch * options.epochs
    first_rate = _first_rate(text, options)

    def rounds() -> Iterator[Round]:
        for epoch in range(options.epochs):
            shares = np.array_split(rng.permutation(passages), per_epoch)
            for number, share in enumerate(shares, epoch * per_epoch):
                rate = max(first_rate * (1 - number / count), LAST_RATE)
                yield rate, np.array_split(share, WORKERS)

    return count, rounds()


def _run_rounds(workers: list[Worker], rounds: list[Round]) -> float | None:
    """Both workers train, wait for each other, merge, and wait again. Returns the mean loss."""
    barrier = Barrier(WORKERS)

    def run(number: int) -> list[tuple[float, int]]:
        worker, other = workers[number], workers[1 - number]
        results = []
        try:
            for rate, shares in rounds:
                results.append(worker.train(shares[number], rate))
                barrier.wait()
                merge_changes(worker.table, worker.replica, other.replica, number)
                barrier.wait()
        except BrokenBarrierError:
            pass  # the other worker failed, and its error is the one to report
        except BaseException:
            barrier.abort()  # or the other worker would wait for ever
            raise
        return results

    loss, predictions = np.sum(in_parallel(run, range(WORKERS)), axis=(0, 1))
    return float(loss / predictions) if predictions else None
