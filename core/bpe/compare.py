"""One text cut in several ways, from single bytes to whole words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..corpus.stream import TokenStream
from ..corpus.words import split_words
from .foreign import failing_as_user_error, foreign_label, unknown_id, vocabulary_size
from .labels import label_of
from .tokenizer import Tokenizer

# An added token, such as BERT's [CLS], is put around the text and stands for none of it.
Kind = Literal["known", "unknown", "added"]


class Token(NamedTuple):
    label: str
    id: int | None  # None where the vocabulary has not even a token for the unknown
    kind: Kind = "known"


@dataclass(frozen=True, repr=False)
class Cut:
    """A text as one tokenizer reads it. Only `tokens` includes the added ones."""

    tokens: tuple[Token, ...]
    vocabulary_size: int
    characters: int

    def __repr__(self) -> str:
        shown = " ".join(self.labels[:20]) + " …" * (len(self.labels) > 20)
        return f"<Cut into {len(self.labels):,}: {shown}>"

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(token.label for token in self.tokens if token.kind != "added")

    @property
    def ids(self) -> tuple[int | None, ...]:
        return tuple(token.id for token in self.tokens if token.kind != "added")

    @property
    def unknowns(self) -> int:
        return sum(token.kind == "unknown" for token in self.tokens)

    @property
    def characters_per_token(self) -> float:
        return self.characters / len(self.ids) if self.ids else 0.0


def as_bytes(text: str) -> Cut:
    encoded = text.encode("utf-8", "surrogatepass")
    tokens = tuple(Token(label_of(bytes([byte]), "byte"), byte) for byte in encoded)
    return Cut(tokens, 256, len(text))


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
    tokens = tuple(
        Token(tokenizer.labels[i], i, "unknown" if i == tokenizer.unknown_id else "known")
        for i in tokenizer.encode(text)
    )
    return Cut(tokens, tokenizer.vocabulary_size, len(text))


def as_pretrained(text: str, tokenizer: Any) -> Cut:
    """With a `tokenizers.Tokenizer`."""
    with failing_as_user_error():
        encoding = tokenizer.encode(text)
    unknown = unknown_id(tokenizer)

    def token(i: int, is_added: int) -> Token:
        kind: Kind = "added" if is_added else "unknown" if i == unknown else "known"
        return Token(foreign_label(tokenizer, i), i, kind)

    tokens = tuple(map(token, encoding.ids, encoding.special_tokens_mask, strict=True))
    return Cut(tokens, vocabulary_size(tokenizer), len(text))


def _look_up(text: str, pieces: Sequence[str], vocabulary: Sequence[str]) -> Cut:
    wanted = set(pieces)
    known = {piece: token for token, piece in enumerate(vocabulary) if piece in wanted}
    tokens = tuple(
        Token(
            label_of(piece.encode("utf-8", "surrogatepass"), "byte"),
            known.get(piece),
            "known" if piece in known else "unknown",
        )
        for piece in pieces
    )
    return Cut(tokens, len(vocabulary), len(text))
