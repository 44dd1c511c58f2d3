"""One core's share of a training round: draw examples, copy their rows, descend."""

import time

import numpy as np

from ..arrays import Floats, Longs
from .descent import Batch, Scratch, descend
from .examples import Examples, Text, draw_noise, draw_windows
from .options import Options
from .replicas import Pieces, Replica, copy_rows, list_pieces
from .simd import padded_rows, staggered_rows

# Neighbouring centres read overlapping runs of noise words, so that a noise row is fetched from
# memory once for about this many predictions. Each prediction still meets `negatives` of them.
NOISE_REUSE = 6


class Worker:
    def __init__(
        self, text: Text, pieces: Pieces, table: Floats, options: Options, rng: np.random.Generator
    ) -> None:
        self.text, self.pieces, self.table = text, pieces, table
        self.options, self.rng = options, rng
        self.seconds = 0.0  # of processor time, which other work on the machine does not add to
        self.passage_words = np.diff(text.sentences[text.passages])
        self.piece_counts = np.diff(pieces.starts)
        # Zero pages cost no memory until they are written, and a round copies few rows.
        copies = staggered_rows(*table.shape)
        self.replica = Replica(copies, *np.zeros((2, len(table)), np.int32))
        targets = np.zeros(1 + options.negatives, np.int32)
        self.scratch = Scratch(padded_rows(2, options.dim), targets, targets.astype(np.float32))

    def train(self, passages: Longs, rate: float) -> tuple[float, int]:
        """Train the replica on these passages. Returns the summed loss and the predictions made."""
        start = time.thread_time()
        batch = self._copy_batch(passages)
        cbow = self.options.method == "cbow"
        result = descend(self.replica.copies, batch, self.scratch, cbow, np.float32(rate))
        self.seconds += time.thread_time() - start
        return result

    def _copy_batch(self, passages: Longs) -> Batch:
        window, negatives = self.options.window, self.options.negatives
        window_seed, noise_seed = self.rng.integers(2**63, size=2)
        examples = Examples(*np.empty((3, self.passage_words[passages].sum()), np.int32))
        count = draw_windows(self.text, passages, window, window_seed, examples)
        centres, first, last = (column[:count] for column in examples)

        usual, most = (1, 1) if self.options.method == "cbow" else (window + 1, 2 * window)
        stride = -(-usual * negatives // NOISE_REUSE)
        noise_end = count + count * stride + most * negatives
        # One array of row numbers, so that one pass can renumber them all.
        rows = np.empty(noise_end + self.piece_counts.take(centres).sum(), np.int32)
        outputs, noise, inputs = rows[:count], rows[count:noise_end], rows[noise_end:]
        starts = np.zeros(count + 1, np.int32)
        outputs[:] = centres  # word w's output vector is row w
        draw_noise(self.text.noise, noise_seed, noise)
        list_pieces(self.pieces, centres, inputs, starts)
        copy_rows(self.table, self.replica, rows)
        return Batch(inputs, starts, outputs, first, last, noise, stride)
