"""Word vectors: CBOW, skip-gram and fastText, trained with negative sampling."""

from ..corpus.words import fold_words, split_words
from ..progress import OnProgress, keep_going
from .options import METHODS, Options, suited_options
from .training import peak_bytes, train_on_stream
from .vectors import Embeddings, WordVectors

__all__ = [
    "METHODS",
    "Embeddings",
    "Options",
    "WordVectors",
    "peak_bytes",
    "suited_options",
    "train_embeddings",
    "train_on_stream",
]


def train_embeddings(
    text: str,
    *,
    method: str = "skipgram",
    dim: int | None = None,
    window: int = 5,
    negatives: int = 5,
    min_count: int | None = None,
    epochs: int | None = None,
    seed: int = 0,
    shortest: int | None = None,
    longest: int | None = None,
    on_progress: OnProgress = keep_going,
) -> Embeddings:
    """Train vectors for a text's words, in lower case. An option left at None suits the text.

    >>> train_embeddings("the cat sat. the dog sat.", dim=8).vectors.shape
    (4, 8)
    """
    stream = fold_words(split_words(text))
    options = suited_options(
        stream,
        method=method,
        dim=dim,
        window=window,
        negatives=negatives,
        min_count=min_count,
        epochs=epochs,
        seed=seed,
        shortest=shortest,
        longest=longest,
    )
    return train_on_stream(stream, options, on_progress=on_progress)
