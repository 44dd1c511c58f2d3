"""Hugging Face tokenizers: reading one from a file, and showing its tokens the way ours are."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from tokenizers import Tokenizer, decoders, pre_tokenizers

from ..errors import UserError
from .labels import label_of

MOST_FILE_BYTES = 40_000_000
_FAILURES = ("Exception", "ValueError", "PanicException")
_IN_NO_VOCABULARY = "\U0010fffd"  # the last character for private use


def read_tokenizer(data: bytes, name: str) -> Any:
    """A tokenizer.json, set to encode a text whole: it neither cuts it short nor pads it."""
    if len(data) > MOST_FILE_BYTES:
        raise UserError(
            "{name} is larger than {most} MB, the limit for a tokenizer.",
            name=name,
            most=MOST_FILE_BYTES // 1_000_000,
        )
    try:
        with failing_as_user_error():
            tokenizer = Tokenizer.from_buffer(data)
    except UserError as error:
        raise UserError(
            "{name} is not a tokenizer.json that Hugging Face tokenizers can read. "
            "Save it again with tokenizer.save().",
            name=name,
        ) from error
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


@contextmanager
def failing_as_user_error() -> Iterator[None]:
    """`tokenizers` raises a bare Exception, or a BaseException if its Rust code panics."""
    try:
        yield
    except BaseException as error:
        if type(error).__name__ not in _FAILURES:
            raise
        raise UserError(
            "A tokenizer failed on this text: {reason}", reason=str(error)[:200]
        ) from error


def unknown_id(tokenizer: Any) -> int | None:
    """The token for what the vocabulary lacks. Each kind of model records it in its own way."""
    with suppress(UserError), failing_as_user_error():
        if len(tokens := tokenizer.model.tokenize(_IN_NO_VOCABULARY)) == 1:
            return int(tokens[0].id)
    return None


def vocabulary_size(tokenizer: Any) -> int:
    """As `get_vocab_size()`, which is slow: it copies the vocabulary to count the added tokens."""
    size: int = tokenizer.get_vocab_size(with_added_tokens=False)
    added = tokenizer.get_added_tokens_decoder().values()
    return size + sum(tokenizer.model.token_to_id(token.content) is None for token in added)


def foreign_label(tokenizer: Any, token: int) -> str:
    """GPT-2's `Ġthe` and T5's `▁the` are both `␣the`; GPT-2's `åŃ` is `<E5><AD>`."""
    # A model's output layer may be padded beyond its tokenizer.
    return label_of(foreign_spelling(tokenizer, token), "byte") or f"<#{token}>"


def foreign_spelling(tokenizer: Any, token: int) -> bytes:
    """A token as UTF-8. It is empty if the tokenizer has no such id."""
    piece: str = tokenizer.id_to_token(token) or ""
    if isinstance(tokenizer.decoder, decoders.ByteLevel):
        stand_ins = _stand_ins()
        return b"".join(stand_ins.get(letter) or letter.encode() for letter in piece)
    return piece.replace("▁", " ").encode()


@cache
def _stand_ins() -> dict[str, bytes]:
    """A printable byte is written as itself. The others, in order, get the letters past 255."""
    letters = sorted(pre_tokenizers.ByteLevel.alphabet())
    in_order = sorted(range(256), key=lambda byte: chr(byte) not in letters)
    return {letter: bytes([byte]) for letter, byte in zip(letters, in_order, strict=True)}
