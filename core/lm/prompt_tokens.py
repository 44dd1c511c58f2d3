"""A prompt as BPE tokens. Unlike a whole text, it is meant to go on."""

from ..bpe import Tokenizer
from ..corpus.words import join_words

_STAND_IN = "0"  # a digit is a piece of its own after any letter or sign


def encode_prompt(tokenizer: Tokenizer, text: str) -> list[int]:
    """Chinese goes on with no space, so its last token must not carry the end-of-word symbol."""
    if tokenizer.unit == "char" and is_unspaced(text) and not text[-1].isdigit():
        return tokenizer.encode(text + _STAND_IN)[: -len(tokenizer.encode(_STAND_IN))]
    return tokenizer.encode(text)


def is_unspaced(text: str) -> bool:
    """Whether the text ends in a script that puts no space between words."""
    return not text.isascii() and " " not in join_words([text[-1], "a"])


def token_spellings(tokenizer: Tokenizer) -> list[bytes]:
    """What each id writes, for token healing. The end token comes last, and writes nothing."""
    return [*map(tokenizer.spell, range(tokenizer.vocabulary_size)), b""]


def unknown_characters(tokenizer: Tokenizer, text: str) -> list[str]:
    distinct = dict.fromkeys(text)
    return [each for each in distinct if tokenizer.unknown_id in tokenizer.encode(each)]
