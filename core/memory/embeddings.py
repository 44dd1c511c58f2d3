"""About the most memory, and the time on two cores, that word vectors and their maps take."""

from dataclasses import replace

import numpy as np

from ..compiled import WORKERS
from ..corpus.stream import TokenStream
from ..embeddings import Options, WordVectors, race
from ..embeddings.simd import SIMD_WIDTH
from ..embeddings.subwords import MOST_BUCKETS
from ..embeddings.textbook.growth import MOST_CHARACTERS, MOST_WORDS
from ..embeddings.training import SNAPSHOT_WORDS, SNAPSHOTS, SYNC_WORDS
from ..projection.geometry import BLOCK_ROWS
from ..projection.quality import MOST_JUDGED
from ..projection.tsne import FRAMES, PERPLEXITY

_BYTES_PER_NGRAM = 120  # as a string in a set
_NUMBERS_A_SECOND = 2.2e10  # of rows read and written in training
_PAIRS_A_SECOND = 1e7  # of points, over a whole t-SNE run


def training_bytes(stream: TokenStream, options: Options) -> int:
    tokens = np.flatnonzero(stream.counts >= options.min_count)
    rows, pieces_per_word = 2 * len(tokens), 1.0
    listed = 0
    if options.method == "fasttext":
        characters = sum(len(stream.vocabulary[token]) + 2 for token in tokens.tolist())
        listed = characters * (options.longest - options.shortest + 1)
        rows += min(listed // 2, MOST_BUCKETS)
        pieces_per_word += listed / max(len(tokens), 1)
    copies = WORKERS * min(rows, int(SYNC_WORDS * (1 + pieces_per_word / 8)))
    snapshots = SNAPSHOTS * min(SNAPSHOT_WORDS, len(tokens)) // 2  # in half precision
    row_bytes = 4 * (options.dim + SIMD_WIDTH)
    return (
        (rows + copies + snapshots + 2 * len(tokens)) * row_bytes
        + 12 * len(stream.ids)
        + 50 * listed
    )


def training_seconds(stream: TokenStream, options: Options) -> float:
    context = options.window + 1  # words in an average window
    predictions = 1 if options.method == "cbow" else context
    averaged = {"cbow": context, "skipgram": 1, "fasttext": 16}[options.method]
    rows = predictions * (1 + options.negatives) + averaged
    return len(stream.ids) * options.epochs * rows * (options.dim + 32) / _NUMBERS_A_SECOND


def race_bytes(stream: TokenStream, options: Options) -> int:
    """The last run's result is still held while the next one trains."""
    text = race.beginning(stream, race.MOST_WORDS)
    return 2 * training_bytes(text, replace(options, method="fasttext"))


def race_seconds(stream: TokenStream, options: Options) -> float:
    text = race.beginning(stream, race.MOST_WORDS)
    return 2.5 * race.SEEDS * training_seconds(text, replace(options, method="fasttext"))


def map_bytes(shown: int, space: WordVectors, perplexity: float = PERPLEXITY) -> int:
    """A map of `shown` words, with its quality and each word's neighbours."""
    words, dim = map(int, space.vectors.shape)
    layout = shown * (24 * dim + 20 * BLOCK_ROWS + int(3 * perplexity) * 80 + 24 * FRAMES)
    return layout + 24 * min(shown, MOST_JUDGED) ** 2 + 16 * words * min(shown, 64)


def map_seconds(shown: int) -> float:
    return 0.5 + shown**2 / _PAIRS_A_SECOND


def growth_bytes(shortest: int, longest: int) -> int:
    return MOST_CHARACTERS * (longest - shortest + 1) * _BYTES_PER_NGRAM + MOST_WORDS * 24
