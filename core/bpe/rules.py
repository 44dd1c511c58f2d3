"""A tokenizer from merge rules typed by hand."""

import numpy as np
import regex

from ..errors import UserError
from .alphabet import END_OF_WORD, Alphabet
from .labels import END_OF_WORD_LABEL
from .tokenizer import Tokenizer


def tokenizer_from_rules(rules: str, text: str = "") -> Tokenizer:
    """Rules rank in the order typed. The alphabet is their characters and those of `text`.

    >>> tokenizer = tokenizer_from_rules("(b,c) (a,b)")
    >>> [tokenizer.labels[token] for token in tokenizer.encode("abc")]
    ['a', 'bc', '</w>']
    """
    typed = [_two_parts(rule) for rule in _split(rules)]
    letters = "".join(part.removesuffix(END_OF_WORD_LABEL) for rule in typed for part in rule)
    alphabet = Alphabet("char", "".join(sorted(set(regex.sub(r"\s", "", letters + text)))))
    symbols = [END_OF_WORD_LABEL, *alphabet.characters]
    ids = {symbol: token for token, symbol in enumerate(symbols, END_OF_WORD)}
    pairs: list[tuple[int, int]] = []
    for number, (left, right) in enumerate(typed, 1):
        _check(number, left, right, ids)
        ids[left + right] = len(alphabet) + len(pairs)
        pairs.append((ids[left], ids[right]))
    return Tokenizer(alphabet, np.array(pairs, np.int32).reshape(-1, 2))


def _split(rules: str) -> list[str]:
    """Both `(e,s) (es,t)` and `e s, es t` are two rules."""
    between = r"[)）][\s,，;；]*[(（]|^\s*[(（]|[)）][\s,，;；]*$"
    has_brackets = rules.lstrip().startswith(("(", "（"))
    parts = regex.split(between if has_brackets else r"[,，;；\n]", rules)
    return [part.strip() for part in parts if part.strip()]


def _two_parts(rule: str) -> tuple[str, str]:
    parts = regex.split(r"\s*[,，+]\s*|\s+", rule)
    if len(parts) != 2 or not all(parts):
        raise UserError(
            "The rule {rule} does not have two parts. Write rules like this: (e,s) (es,t).",
            rule=rule,
        )
    return parts[0], parts[1]


def _check(number: int, left: str, right: str, ids: dict[str, int]) -> None:
    for part in (left, right):
        if part not in ids:
            raise UserError(
                "Rule {number} uses {part}, which no earlier rule makes. Put a rule for it first.",
                number=number,
                part=part,
            )
    if left + right in ids:
        raise UserError(
            "Rule {number} makes {token}, which an earlier rule already makes. Remove one of them.",
            number=number,
            token=left + right,
        )
