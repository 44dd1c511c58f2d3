"""Words as labelled dots, with a word's neighbours and the reasons for them."""

from collections.abc import Sequence

from ...embeddings import WordVectors, suggestions
from ...embeddings.word_map import MAP_SIZE, clustered_words, map_words, with_neighbours
from ..picture import Picture
from .maps import map_picture

__all__ = ["map_picture", "picture"]


def picture(
    vectors: WordVectors,
    *,
    word: str | None = None,
    words: Sequence[str] | None = None,
    size: int = MAP_SIZE,
    method: str = "tsne",
    dims: int = 2,
    seed: int = 0,
) -> Picture:
    """A map of `words`, or else of the `size` that cluster best, with `word`'s neighbours."""
    shown = [*dict.fromkeys(map(vectors.token, words))] if words else clustered_words(vectors, size)
    word_map = map_words(vectors, shown, method=method, dims=dims, seed=seed)
    if words and not word:
        return map_picture(vectors, word_map, words[0])
    word = word or suggestions.word(vectors)[0]
    return map_picture(vectors, with_neighbours(vectors, word_map, word), word, clustered=not words)
