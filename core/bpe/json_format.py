"""A tokenizer as JSON. The byte-mode file is one that Hugging Face `tokenizers` loads."""

import json
from typing import Any

import numpy as np

from ..arrays import Ids, Longs
from ..corpus.scanner_rules import DIGIT, GPT2_PATTERN, HAN, LETTER, character_kinds
from ..errors import UserError
from .alphabet import Alphabet
from .labels import END_OF_WORD_LABEL, UNKNOWN_LABEL

MOST_BYTES = 50_000_000


def tokenizer_json(alphabet: Alphabet, pairs: Ids, lengths: Longs) -> str:
    if alphabet.unit == "char":
        symbols = [UNKNOWN_LABEL, END_OF_WORD_LABEL, *alphabet.characters]
        return json.dumps({"unit": "char", "symbols": symbols, "merges": pairs.tolist()})
    if lengths.sum() > MOST_BYTES:
        raise UserError("The tokens are too long to write out. Choose a smaller vocabulary.")
    return json.dumps(_hugging_face(pairs), ensure_ascii=False)


def _hugging_face(pairs: Ids) -> dict[str, Any]:
    tokens = _byte_characters()
    merges = []
    for left, right in pairs.tolist():
        merges.append([tokens[left], tokens[right]])
        tokens.append(tokens[left] + tokens[right])
    split = {"type": "Split", "pattern": {"Regex": _pattern()}, "behavior": "Isolated"}
    byte_level = {
        "type": "ByteLevel",
        "add_prefix_space": False,
        "trim_offsets": False,
        "use_regex": False,
    }
    vocabulary = {token: number for number, token in enumerate(tokens)}
    return {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {
            "type": "Sequence",
            "pretokenizers": [split | {"invert": False}, byte_level],
        },
        "decoder": byte_level,
        "model": {"type": "BPE", "vocab": vocabulary, "merges": merges},
    }


def _byte_characters() -> list[str]:
    """GPT-2's stand-ins: a printable byte is itself, and the others count up from U+0100."""
    spare = iter(range(256, 512))
    is_printable = [chr(byte).isprintable() and byte != ord(" ") for byte in range(256)]
    return [chr(byte if is_printable[byte] else next(spare)) for byte in range(256)]


def _pattern() -> str:
    """GPT-2's pattern with its classes spelled out: the reader may know an older Unicode."""
    letters, digits = _ranges(LETTER | HAN), _ranges(DIGIT)
    pattern = GPT2_PATTERN.replace(r"\p{L}+", f"[{letters}]+").replace(r"\p{N}+", f"[{digits}]+")
    return pattern.replace(r"\p{L}\p{N}", letters + digits)


def _ranges(kinds: int) -> str:
    edges = np.flatnonzero(np.diff(character_kinds() & kinds != 0, prepend=False))
    return "".join(f"{chr(start)}-{chr(stop - 1)}" for start, stop in edges.reshape(-1, 2).tolist())
