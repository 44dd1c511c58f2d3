"""A tokenizer from merge rules typed by hand."""

import numpy as np
import regex

from ..errors import UserError
from . import textbook
from .alphabet import END_OF_WORD, Alphabet, cut
from .labels import END_OF_WORD_LABEL
from .tokenizer import Tokenizer


def tokenizer_from_rules(rules: str, text: str = "") -> Tokenizer:
    """Rules rank in the order typed. The alphabet is their characters and those of `text`.

    >>> tokenizer = tokenizer_from_rules("(b,c) (a,b)")
    >>> tokenizer.tokenize("abc")
    ['a', 'bc', '</w>']
    """
    typed = [_two_parts(rule) for rule in _split(rules)]
    letters = "".join(part.removesuffix(END_OF_WORD_LABEL) for rule in typed for part in rule)
    alphabet = Alphabet("char", "".join(sorted(set(regex.sub(r"\s", "", letters + text)))))
    symbols = [END_OF_WORD_LABEL, *alphabet.characters]
    ids = {symbol: token for token, symbol in enumerate(symbols, END_OF_WORD)}
    ranks: dict[textbook.Pair, int] = {}
    for number, (left, right) in enumerate(typed, 1):
        _check(number, left, right, ids)
        _check_it_can_apply(number, left, right, ids, ranks)
        ids[left + right] = len(alphabet) + len(ranks)
        ranks[ids[left], ids[right]] = len(ranks)
    return Tokenizer(alphabet, np.array(list(ranks), np.int32).reshape(-1, 2))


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


def _check_it_can_apply(
    number: int, left: str, right: str, ids: dict[str, int], ranks: dict[textbook.Pair, int]
) -> None:
    """A rule applies somewhere only if it applies to the text that its own token spells."""
    if left.endswith(END_OF_WORD_LABEL):
        raise UserError(
            "Rule {number} can never apply: nothing in a word follows its end, {end}.",
            number=number,
            end=END_OF_WORD_LABEL,
        )
    letters = left + right.removesuffix(END_OF_WORD_LABEL)
    if len(cut(letters, "char").order) > 1:
        raise UserError(
            "Rule {number} can never apply: letters, digits and punctuation are cut apart before "
            "merging, so {left} never meets {right}. Join two of one kind.",
            number=number,
            left=left,
            right=right,
        )
    word = [ids[letter] for letter in letters] + [END_OF_WORD] * right.endswith(END_OF_WORD_LABEL)
    labels = {token: label for label, token in ids.items()}
    symbols = max(labels) + 1 - len(ranks)
    found = [labels[token] for token in textbook.encode(word, ranks, symbols)]
    if found != [left, right]:
        raise UserError(
            "Rule {number} can never apply: the earlier rules cut {token} as {found}, so {left} "
            "never meets {right}. Change the order of the rules.",
            number=number,
            token=left + right,
            found=" + ".join(found),
            left=left,
            right=right,
        )
