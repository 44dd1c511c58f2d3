"""The tokens of Hugging Face tokenizers, shown the way ours are."""

from functools import cache
from typing import Any

from tokenizers import decoders, pre_tokenizers

from .labels import label_of


def foreign_label(tokenizer: Any, token: int) -> str:
    """GPT-2's `Ġthe` and T5's `▁the` are both `␣the`; GPT-2's `åŃ` is `<E5><AD>`."""
    piece = tokenizer.id_to_token(token)
    if piece is None:  # a model's output layer may be padded beyond its tokenizer
        return f"<#{token}>"
    if isinstance(tokenizer.decoder, decoders.ByteLevel):
        stand_ins = _stand_ins()
        spelling = b"".join(stand_ins.get(letter) or letter.encode() for letter in piece)
    else:
        spelling = piece.replace("▁", " ").encode()
    return label_of(spelling, "byte")


@cache
def _stand_ins() -> dict[str, bytes]:
    """A printable byte is written as itself. The others, in order, get the letters past 255."""
    letters = sorted(pre_tokenizers.ByteLevel.alphabet())
    in_order = sorted(range(256), key=lambda byte: chr(byte) not in letters)
    return {letter: bytes([byte]) for letter, byte in zip(letters, in_order, strict=True)}
