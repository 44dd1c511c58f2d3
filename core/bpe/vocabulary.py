"""Looking a vocabulary over: search, family trees and spreadsheets."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Ids
from ..spreadsheet import to_csv
from .labels import END_OF_WORD_LABEL
from .tokenizer import Tokenizer
from .training import TrainedTokenizer

WHOLE_TREE = 64  # symbols; a longer token's tree is cut off
CUT_DEPTH = 3


class Family(NamedTuple):
    token: int
    parts: tuple[Family, ...]


def find_tokens(tokenizer: Tokenizer, query: str) -> list[int]:
    """Tokens that hold any word of the query, in any case: exact matches first, then by id.

    An empty query gives the merged tokens and then the symbols.
    """
    words, first = query.casefold().split(), len(tokenizer.alphabet)
    if not words:
        return [*range(first, tokenizer.vocabulary_size), *range(first)]
    exact, partial = list[int](), list[int]()
    for token, label in enumerate(map(str.casefold, tokenizer.labels)):
        letters = label.removesuffix(END_OF_WORD_LABEL).removeprefix("␣")
        if letters in words or label in words:
            exact.append(token)
        # The marks in a label are matched only by a word that has a mark itself.
        elif any(word in (letters if word.isalnum() else label) for word in words):
            partial.append(token)
    return exact + partial


def matching_tokens(tokenizer: Tokenizer, other: Tokenizer) -> Ids:
    """By id, the first of `other`'s tokens that is the same string, or -1.

    The two units mark different edges of a word, so between them `the</w>` matches `␣the`.
    """

    def string(label: str) -> str:
        if tokenizer.unit == other.unit:
            return label
        return label.removesuffix(END_OF_WORD_LABEL).removeprefix("␣")

    ids = {string(label): token for token, label in reversed(list(enumerate(other.labels)))}
    return np.array([ids.get(string(label), -1) for label in tokenizer.labels], np.int32)


def family_tree(tokenizer: Tokenizer, token: int) -> Family:
    """The token, its two parts, their parts, and so on down to the symbols."""

    def grow(token: int, depth: int) -> Family:
        parts = tokenizer.parts(token) if depth else ()
        return Family(token, tuple(grow(part, depth - 1) for part in parts))

    return grow(token, WHOLE_TREE if tokenizer.lengths[token] <= WHOLE_TREE else CUT_DEPTH)


def merges_csv(tokenizer: TrainedTokenizer) -> bytes:
    labels = tokenizer.labels
    header = ["rank", "left", "right", "token", "count", "left_id", "right_id", "token_id"]

    def rows() -> Iterator[tuple[object, ...]]:
        for merge in tokenizer.merges:
            ids = merge.left, merge.right, merge.token
            yield merge.rank + 1, *(labels[token] for token in ids), merge.count, *ids

    return to_csv(header, rows())


def vocabulary_csv(tokenizer: Tokenizer) -> bytes:
    first = len(tokenizer.alphabet)
    rows = (
        (token, label, int(tokenizer.lengths[token]), token - first + 1 if token >= first else "")
        for token, label in enumerate(tokenizer.labels)
    )
    return to_csv(["id", "token", "symbols", "merge_rank"], rows)
