"""Finds the sentence that the pages open on. It reads only a small part of a long text."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

_SEARCHED = 60_000  # characters
_WINDOW = 250
_LONGEST = 160
_WORDS, _HAN = range(7, 21), range(10, 29)  # the length of a sentence that fits a slide
_GOOD_ENOUGH, _GOOD_OPENING = 0.9, 0.1  # readers know a text by its very first sentence

_WIDE = r"[\u3001-\u9fff\uff00-\uffef“”]"
_WRAP_IN_CHINESE = re.compile(rf"(?<={_WIDE})\s*\n\s*(?={_WIDE})")
_TITLE = r"(?<!\b[A-Z])(?<!\b(?:Mr|Dr|St|Ms))(?<!\bMrs)"
_BETWEEN_SENTENCES = re.compile(
    rf"\n\s*\n|(?<=[。！？])|(?<=[.!?])(?<=(?:{_TITLE}.))\s+|(?<=[.!?][\"”’])\s+|(?<=:)\n"
)
_HAN_RUN = re.compile(r"[\u3400-\u9fff]+")
_LONG_RUN = re.compile(r"\S{40}")
_DATE = re.compile(r"年.{1,2}月")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_PLAIN_PROSE = re.compile(r"[^\W\d_](?:[^\W\d_]|[ ,'’，、]|\b\. |\b-\b)+[.!?。！？]")


def excerpt(text: str, length: int) -> str:
    """About `length` characters, in windows from all over the text."""
    stride = max(len(text) * _WINDOW // length, _WINDOW)
    return " ".join(text[start : start + _WINDOW] for start in range(0, len(text), stride))


def opening_sentence(text: str) -> str:
    """The first short sentence of plain prose whose words are common in this text.

    Its words then have vectors, and BPE has merges for them. A title is no such sentence.

    >>> opening_sentence("THE KING\\n\\nThe king had a garden with a tree. It grew.")
    'The king had a garden with a tree.'
    """
    counts = Counter(_units(excerpt(text, _SEARCHED)))
    common = 4 if len(text) > _SEARCHED else 1
    best, best_score = _beginning(text), -1.0
    for sentence in _sentences(text[:_SEARCHED]):
        score = _score(sentence, counts, common)
        opens_the_text = sentence[:12] in text[:_WINDOW]
        if score >= (_GOOD_OPENING if opens_the_text else _GOOD_ENOUGH):
            return sentence
        if score > best_score:
            best, best_score = sentence, score
    return best


def _beginning(text: str) -> str:
    """For a text with no sentence of the right length: a list, very short reviews, or DNA."""
    paragraphs = text[: 4 * _LONGEST].strip().split("\n\n")
    first = paragraphs[0] if len(_units(paragraphs[0])) >= 4 else " ".join(paragraphs)
    words = " ".join(first.split()[: _WORDS.stop])[:_LONGEST]
    return words[: run.end()] if (run := _LONG_RUN.search(words)) else words


def _sentences(text: str) -> Iterator[str]:
    """Whole sentences of the right length, each on one line."""
    for written in _BETWEEN_SENTENCES.split(text):
        if len(written) <= 2 * _LONGEST:
            sentence = " ".join(_WRAP_IN_CHINESE.sub("", written).split())
            han = sum(map(len, _HAN_RUN.findall(sentence)))
            fits = han in _HAN if han else len(sentence.split()) in _WORDS
            if fits and len(sentence) <= _LONGEST and sentence[-1] in ".!?。！？":
                yield sentence


def _units(text: str) -> list[str]:
    """Words in lower case. Chinese has pairs of neighbouring characters in their place."""
    pairs = [a + b for run in _HAN_RUN.findall(text) for a, b in pairwise(run)]
    return pairs + _WORD.findall(_HAN_RUN.sub(" ", text).lower())


def _score(sentence: str, counts: Counter[str], common: int) -> float:
    """From 0 to about 1."""
    units = _units(sentence)
    is_heading = sentence.isupper() or sentence.istitle() or _DATE.search(sentence)
    if not units or is_heading or not _PLAIN_PROSE.fullmatch(sentence):
        return 0.0
    share = sum(counts[unit] >= common for unit in units) / len(units)
    if first_clause := _HAN_RUN.match(sentence):
        # Many pairs lie across two words, so a lower share will do. Encoding opens on this clause.
        merges = sum(counts[unit] >= common for unit in _units(first_clause[0]))
        return min(1.4 * share, 1.0) * min(merges / 5, 1.0) ** 2
    has_long_word = max(map(len, units)) >= 6  # so that BPE has several steps to show
    return share**3 * (1.0 if has_long_word and not sentence[0].islower() else 0.8)
