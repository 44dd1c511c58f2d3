"""The words of many short texts. A text is cut the same way alone as among others."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import regex

from ..arrays import Ids, Longs
from ..corpus.scanner_rules import BLANK, HAN, character_kinds
from ..corpus.words import fold_spelling, split_words
from ..corpus.words_sentences import first_characters

type Sparse = Any  # SciPy's csr_array

_HAN_RUN = regex.compile(r"[\p{Han}&&\p{L}]+", regex.V1)  # as the scanner has it: 〇 is a digit
_END = "qqendoftextqq"  # a word that marks where each text ends


def words_of(text: str) -> tuple[str, ...]:
    """In lower case. Punctuation and emoji stay, as they tell something about a text.

    >>> words_of("Not bad, NOT bad!"), words_of("苹果不错")
    (('not', 'bad', ',', 'not', 'bad', '!'), ('苹果', '不错'))
    """
    vocabulary, ids, _ = _read([text], spaced_words)
    return tuple(vocabulary[word] for word in ids.tolist())


def spaced_words(text: str) -> str:
    """Chinese cut by the dictionary alone: words learned from the texts would vary with them."""
    if text.isascii() or not _HAN_RUN.search(text):
        return text
    import rjieba

    return str(_HAN_RUN.sub(lambda run: f" {' '.join(rjieba.cut(run[0], False))} ", text))


def count_words(texts: Sequence[str]) -> tuple[tuple[str, ...], Sparse]:
    """The words, and a (texts, words) matrix of their counts."""
    vocabulary, ids, rows = _read(texts, spaced_words)
    return vocabulary, _counts(rows, ids, (len(texts), len(vocabulary)))


def count_terms(texts: Sequence[str]) -> tuple[tuple[str, ...], Sparse]:
    """Like `count_words`, but Chinese is counted by characters and pairs of neighbours.

    That needs no dictionary, and classifies better than its words do.

    >>> count_terms(["很好 ok"])[0]
    ('很', '好', 'ok', '很好')
    """
    vocabulary, ids, rows = _read(texts, _spaced_characters)
    size = len(vocabulary)
    is_han = (character_kinds()[first_characters(vocabulary)] & HAN != 0)[ids]
    starts = np.flatnonzero(is_han[:-1] & is_han[1:] & (rows[:-1] == rows[1:]))
    keys, pair_ids = np.unique(ids[starts] * np.int64(size) + ids[starts + 1], return_inverse=True)
    spellings = np.array(vocabulary, object)
    terms = (*vocabulary, *(spellings[keys // size] + spellings[keys % size]).tolist())
    rows, ids = np.append(rows, rows[starts]), np.append(ids, size + pair_ids)
    return terms, _counts(rows, ids, (len(texts), len(terms)))


def terms_by_word(words: Sequence[str]) -> list[list[tuple[str, float]]]:
    """What `count_terms` counts for each word of a text. Two words share a pair that joins them.

    >>> terms_by_word(["很", "好吃"])[0]
    [('很', 1.0), ('很好', 0.5)]
    """
    units = [
        (place, unit)
        for place, word in enumerate(words)
        for unit in (word if _is_han(word) else [word])
    ]
    terms: list[list[tuple[str, float]]] = [[] for _ in words]
    for (place, unit), (next_place, next_unit) in zip(units, [*units, (0, " ")][1:], strict=True):
        terms[place].append((unit, 1.0))
        if _is_han(unit) and _is_han(next_unit):
            terms[place].append((unit + next_unit, 0.5))
            terms[next_place].append((unit + next_unit, 0.5))
    return terms


def _is_han(word: str) -> bool:
    return bool(character_kinds()[ord(word[0])] & HAN)


def _spaced_characters(text: str) -> str:
    if text.isascii():
        return text
    codes = np.frombuffer(text.encode("utf-32-le"), "<i4")
    is_han = character_kinds()[codes] & HAN != 0
    gaps = np.flatnonzero(is_han[:-1] | is_han[1:]) + 1
    return np.insert(codes, gaps, BLANK).tobytes().decode("utf-32-le")


def _read(texts: Sequence[str], spaced: Callable[[str], str]) -> tuple[tuple[str, ...], Ids, Longs]:
    """All texts in one scan: the vocabulary, every word's id, and the text that it is in."""
    joined = "\0".join(["", *(text.replace("\0", " ") for text in texts), ""])
    folded = fold_spelling(joined.encode(errors="replace").decode())  # half an emoji becomes "?"
    stream = split_words(spaced(folded.replace(_END, " ").replace("\0", f"\n\n{_END}\n\n")))
    end = stream.vocabulary.index(_END)
    is_word = stream.ids != end
    ids, rows = stream.ids[is_word], np.cumsum(~is_word)[is_word] - 1
    return stream.vocabulary[:end] + stream.vocabulary[end + 1 :], ids - (ids > end), rows


def _counts(rows: Longs, columns: Longs | Ids, shape: tuple[int, int]) -> Sparse:
    from scipy.sparse import csr_array

    places = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((np.ones(len(rows)), places), shape)
