"""Chinese word segmentation that learns the corpus's own words on top of a dictionary.

1. jieba cuts the text by its dictionary, and guesses at words that the dictionary lacks.
2. The corpus's counts decide which guesses stay, and which entries are only phrases.
3. Neighbours that nearly always occur together are joined.
"""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Ids, Longs
from ..compiled import in_parallel
from .scanner import scan
from .scanner_rules import BLANK, WORDS
from .words_sentences import spellings_of

RECURS = 5  # a new word occurs at least so often
LONGEST = 5  # characters in a joined word
JOINING_ROUNDS = 2  # 七 + 斤, then 七斤 + 嫂
# Frequencies in jieba's dictionary, which counts 60 million words.
VERY_COMMON, RARE, SELDOM, PHRASE = 60_000, 4_000, 500, 200
# The least share of a part's occurrences that must lie inside a joined word.
OF_ONE_PART, OF_THE_OTHER, OF_A_FREE_WORD, INSEPARABLE = 0.6, 0.1, 0.4, 0.9
GUESS_SHARE = 0.1  # a guess is at least so frequent, relative to its characters standing alone
STEM_TIMES = 4  # a phrase's stem is so many times as frequent as the phrase

_A_CALL = 200_000  # characters; bounds the Python strings that jieba has alive at once
_JUDGED = 20_000  # characters that decide whether a text is traditional


@dataclass(frozen=True, eq=False)
class _Cut:
    """Lines of Han as words. The line end is a word too."""

    words: list[str]
    ids: Ids
    repeats: Ids  # how often each line occurs in the corpus

    @cached_property
    def lengths(self) -> Longs:
        return np.fromiter(map(len, self.words), np.int64, len(self.words))[self.ids]

    @cached_property
    def weights(self) -> Ids:
        line_ends = np.flatnonzero(self.ids == self.words.index("\n"))
        return np.repeat(self.repeats, np.diff(line_ends, prepend=-1))

    @cached_property
    def counts(self) -> Longs:
        return np.bincount(self.ids, self.weights, len(self.words)).astype(np.int64)


def segment(lines: str, repeats: Ids) -> str:
    """Put spaces between the words. Each line is a run of Han that occurs `repeats[line]` times.

    >>> segment("我們喜歡圖書館\\n", np.array([1])).split()
    ['我們', '喜歡', '圖書館']
    """
    simplified = _simplified(lines)
    cut = _read(_cut_by_jieba(simplified), repeats)
    ends, learned = _judge_proposals(cut)
    cut = _read(_spaced(simplified, ends), repeats)
    for _ in range(JOINING_ROUNDS):
        before, cut = len(cut.words), _join_neighbours(cut, learned)
        learned |= set(cut.words[before:])
    return _spaced(lines, cut.lengths.cumsum())


def segment_like(lines: str, known: Container[str]) -> str:
    """Cut a short text as the corpus was whose words are `known`."""
    import rjieba

    simplified = _simplified(lines)
    places = [0, *(end for _, _, end in rjieba.tokenize(simplified, hmm=False))]
    ends, at = [], 0
    while places[at] < len(lines):
        start = places[at]
        learned = (
            after
            for after in range(min(at + LONGEST, len(places) - 1), at + 1, -1)
            if lines[start : places[after]] in known
            and not rjieba.has_word(simplified[start : places[after]])
        )
        at = next(learned, at + 1)
        word = lines[start : places[at]]
        if word not in known:
            inner = (it for it in range(1, len(word)) if word[:it] in known and word[it:] in known)
            ends += [start + it for it in inner if len(word) > 2][-1:]
        ends.append(places[at])
    return _spaced(lines, np.array(ends))


def _simplified(lines: str) -> str:
    """The dictionary is in simplified characters. Each traditional one becomes exactly one."""
    from opencc import OpenCC

    convert = OpenCC("tw2s").convert
    sample = lines[:: len(lines) // _JUDGED + 1]
    changed = sum(old != new for old, new in zip(sample, convert(sample), strict=False))
    if changed <= 0.02 * len(sample):
        return lines
    simplified: str = convert(lines)
    return simplified if len(simplified) == len(lines) else lines


def _cut_by_jieba(lines: str) -> str:
    import rjieba  # loads its dictionary, which an English corpus never needs

    batches = [lines[at : at + _A_CALL] for at in range(0, len(lines), _A_CALL)]
    return " ".join(in_parallel(lambda batch: " ".join(rjieba.cut(batch, True)), batches))


def _frequency(word: str) -> int:
    """In the dictionary; 0 if it is not there."""
    import rjieba

    return rjieba.suggest_freq(word) if rjieba.has_word(word) else 0


def _judge_proposals(cut: _Cut) -> tuple[Longs, set[str]]:
    """Where words end once bad guesses and phrases are split, and the guesses that stay."""
    counts = dict(zip(cut.words, cut.counts.tolist(), strict=True))
    is_guess = _are_guesses(cut.words)
    recurring = np.flatnonzero(is_guess & (cut.counts >= RECURS)).tolist()
    kept = [it for it in recurring if _is_good_guess(cut.words[it], counts)]
    is_guess[kept] = False
    is_end = np.repeat(is_guess[cut.ids], cut.lengths)  # a bad guess falls into its characters
    tails = np.array([_tail_of_phrase(it, counts) if len(it) > 2 else 0 for it in cut.words])
    lasts = cut.lengths.cumsum() - 1
    is_end[lasts] = is_end[lasts - tails[cut.ids]] = True
    return np.flatnonzero(is_end) + 1, {cut.words[it] for it in kept}


def _are_guesses(words: list[str]) -> Bools:
    """Which words the dictionary alone would cut into pieces."""
    import rjieba

    pieces = "/".join(rjieba.cut(" ".join(words), False)).split("/ /")
    return np.array(["/" in piece for piece in pieces])


def _is_good_guess(word: str, counts: dict[str, int]) -> bool:
    """子君 is one. 那怪 holds a very common word, and 便叫 is two words that met by chance."""
    if _frequency(word) or max(map(_frequency, word)) > VERY_COMMON:
        return False
    free = [counts.get(sign, 0) for sign in word if _combines_freely(sign)]
    rarest = min(counts.get(sign, 0) for sign in word)
    return counts[word] >= GUESS_SHARE * max([rarest, *free])


def _part_of_speech(word: str) -> str:
    import rjieba

    tag: str = rjieba.tag(word, False)[0][1]
    return tag


def _combines_freely(word: str) -> bool:
    """A common verb, adverb, pronoun, preposition, conjunction or measure word."""
    return _frequency(word) > RARE and _part_of_speech(word) in ("v", "d", "r", "p", "c", "q")


def _tail_of_phrase(word: str, counts: dict[str, int]) -> int:
    """The length of a phrase's second word; 0 for a real word.

    The dictionary lists 大圣笑 as a rare name. The corpus shows a frequent name, and a verb.
    """
    for stem, sign, tail in ((word[:-1], word[-1], 1), (word[1:], word[0], len(word) - 1)):
        is_stem = counts.get(stem, 0) >= STEM_TIMES * max(counts[word], RECURS)
        if is_stem and _combines_freely(sign) and _is_rare_name(word):
            return tail
    return 0


def _is_rare_name(word: str) -> bool:
    return 0 < _frequency(word) <= PHRASE and _part_of_speech(word).startswith("nr")


def _join_neighbours(cut: _Cut, learned: set[str]) -> _Cut:
    """One round, in which a word joins at most one neighbour."""
    keys = cut.ids[:-1].astype(np.int64) << 32 | cut.ids[1:]
    numbers = {word: number for number, word in enumerate(cut.words)}
    joins = {*_close_pairs(cut, keys), *_halves(learned, numbers)}
    if not joins:
        return cut
    pairs = sorted(joins)
    joined = [numbers.setdefault(cut.words[a] + cut.words[b], len(numbers)) for a, b in pairs]
    wanted = np.array([left << 32 | right for left, right in pairs])
    places = np.flatnonzero(np.isin(cut.ids[:-1], wanted >> 32, kind="table"))
    places = places[np.isin(keys[places], wanted)]
    places = places[np.diff(places, prepend=-2) > 1]
    ids = cut.ids.copy()
    ids[places] = np.array(joined)[np.searchsorted(wanted, keys[places])]
    return _Cut(list(numbers), np.delete(ids, places + 1), cut.repeats)


def _halves(learned: set[str], numbers: dict[str, int]) -> Iterator[tuple[int, int]]:
    """A learned word is also a word in the places where it is still in two pieces."""
    for word in learned:
        for at in range(1, len(word)):
            if word[:at] in numbers and word[at:] in numbers:
                yield numbers[word[:at]], numbers[word[at:]]


def _close_pairs(cut: _Cut, keys: Longs) -> Iterator[tuple[int, int]]:
    """Neighbours that recur, and that make up most occurrences of one of the two."""
    usable = cut.counts >= RECURS
    usable[cut.words.index("\n")] = False
    usable = usable[cut.ids]
    weights = cut.weights[:-1] * (usable[:-1] & usable[1:])
    pairs, together = np.unique(np.repeat(keys, weights), return_counts=True)
    pairs, together = pairs[together >= RECURS], together[together >= RECURS]
    lefts, rights = pairs >> 32, pairs & 0xFFFFFFFF
    of_left, of_right = together / cut.counts[lefts], together / cut.counts[rights]
    for at in np.flatnonzero(np.maximum(of_left, of_right) >= OF_ONE_PART):
        if _belong_together(cut.words[lefts[at]], cut.words[rights[at]], of_left[at], of_right[at]):
            yield int(lefts[at]), int(rights[at])


def _belong_together(left: str, right: str, of_left: float, of_right: float) -> bool:
    """`of_left` is the share of the left word's occurrences that stand before the right one."""
    if len(left + right) > LONGEST or left.isascii():
        return False
    if right.isascii():  # 阿Q, 小D
        return len(left) == 1 and of_right >= OF_ONE_PART
    frequencies = _frequency(left), _frequency(right)
    if min(of_left, of_right) < OF_THE_OTHER or max(frequencies) > VERY_COMMON:
        return False
    if min(len(left), len(right)) > 1:  # two real words stay two; 单四, before 嫂子, is not one
        if frequencies.count(0) == 1:
            return min(of_left, of_right) >= OF_ONE_PART
        return max(frequencies) < SELDOM and min(of_left, of_right) >= INSEPARABLE  # 九斤老太
    parts = ((left, of_left), (right, of_right))
    has_verb = any(_frequency(it) > SELDOM and _part_of_speech(it) == "v" for it, _ in parts)
    if len(left + right) > 2 and all(frequencies) and has_verb:
        return False  # a verb with its usual object
    if any(share < OF_A_FREE_WORD and _combines_freely(part) for part, share in parts):
        return False
    return any(share >= OF_ONE_PART and _frequency(part) < RARE for part, share in parts)


def _read(spaced: str, repeats: Ids) -> _Cut:
    pieces = scan(spaced, WORDS)
    return _Cut(spellings_of(pieces), pieces.order, repeats)


def _spaced(lines: str, ends: Longs) -> str:
    """The lines with a space after each of these numbers of characters."""
    codes = np.frombuffer(lines.encode("utf-32-le"), "<i4")
    return np.insert(codes, ends, BLANK).tobytes().decode("utf-32-le")
