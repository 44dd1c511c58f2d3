"""One text cut in several ways, from single bytes to whole words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..corpus.stream import TokenStream
from ..corpus.words import split_words
from .foreign import foreign_label
from .labels import label_of
from .tokenizer import Tokenizer

LOST = "?"  # for a token that no longer says what it stood for


@dataclass(frozen=True)
class Cut:
    """A text as one tokenizer reads it."""

    labels: tuple[str, ...]
    ids: tuple[int | None, ...]  # None where the vocabulary has no token
    vocabulary_size: int
    characters: int

    @property
    def unknowns(self) -> int:
        return self.ids.count(None)

    @property
    def characters_per_token(self) -> float:
        return self.characters / len(self.ids) if self.ids else 0.0


def as_bytes(text: str) -> Cut:
    encoded = text.encode("utf-8", "surrogatepass")
    labels = tuple(label_of(bytes([byte]), "byte") for byte in encoded)
    return Cut(labels, tuple(encoded), 256, len(text))


def as_characters(text: str, corpus: TokenStream) -> Cut:
    """The vocabulary is the characters of the corpus's words, and whitespace."""
    return _look_up(text, list(text), sorted(set(" \n\t" + "".join(corpus.vocabulary))))


def as_words(text: str, corpus: TokenStream) -> Cut:
    words = []
    if text.strip():
        stream = split_words(text)
        words = [stream.vocabulary[word] for word in stream.ids]
    return _look_up(text, words, corpus.vocabulary)


def as_bpe(text: str, tokenizer: Tokenizer) -> Cut:
    tokens = tokenizer.encode(text)
    ids = tuple(None if token == tokenizer.unknown_id else token for token in tokens)
    labels = tuple(LOST if i is None else tokenizer.labels[i] for i in ids)
    return Cut(labels, ids, tokenizer.vocabulary_size, len(text))


def as_pretrained(text: str, tokenizer: Any) -> Cut:
    """With a `tokenizers.Tokenizer`, and none of the markers that its model puts around a text."""
    tokens = tokenizer.encode(text, add_special_tokens=False).ids
    unknown = tokenizer.model.unk_token
    ids = tuple(None if tokenizer.id_to_token(token) == unknown else token for token in tokens)
    labels = tuple(LOST if i is None else foreign_label(tokenizer, i) for i in ids)
    return Cut(labels, ids, tokenizer.get_vocab_size(), len(text))


def _look_up(text: str, pieces: Sequence[str], vocabulary: Sequence[str]) -> Cut:
    wanted = set(pieces)
    known = {piece: token for token, piece in enumerate(vocabulary) if piece in wanted}
    labels = tuple(label_of(piece.encode("utf-8", "surrogatepass"), "byte") for piece in pieces)
    return Cut(labels, tuple(map(known.get, pieces)), len(vocabulary), len(text))
