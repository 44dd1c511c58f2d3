"""Word vectors: CBOW, skip-gram and fastText, trained with negative sampling."""

from ..corpus.stream import TokenStream
from ..corpus.words import fold_words, split_words
from ..progress import OnProgress, keep_going
from .options import METHODS, Options, suited_options
from .training import train_on_stream
from .vectors import Embeddings, Neighbour, WordVectors

__all__ = [
    "METHODS",
    "Embeddings",
    "Neighbour",
    "Options",
    "WordVectors",
    "suited_options",
    "train_embeddings",
    "train_on_stream",
]


def train_embeddings(
    text: str | TokenStream,
    *,
    method: str = Options.method,
    dim: int | None = None,
    window: int = Options.window,
    negatives: int | None = None,
    min_count: int | None = None,
    epochs: int | None = None,
    seed: int = 0,
    shortest: int | None = None,
    longest: int | None = None,
    on_progress: OnProgress = keep_going,
) -> Embeddings:
    """Train vectors for a text's words, in lower case, or for a stream's tokens as they are.

    An option left at None suits the text.

    >>> train_embeddings("the cat sat. the dog sat.", dim=8)
    <Embeddings: 4 words × 8 numbers, cbow>
    """
    stream = text if isinstance(text, TokenStream) else fold_words(split_words(text))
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
