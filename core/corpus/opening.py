"""Finds the sentence that is carried along the trail."""

import re

from .words import join_words, split_words

_SEARCHED = 20_000  # characters
_LONGEST = 160
_WORDS = range(7, 23)
_WIDE = r"[\u3001-\u9fff\uff00-\uffef“”]"
_WRAP_IN_CHINESE = re.compile(rf"(?<={_WIDE})\s*\n\s*(?={_WIDE})")


def opening_sentence(text: str) -> str:
    """The first whole sentence that fits a slide, so not a title. Or else the first words."""
    text = text[:_SEARCHED]
    stream = split_words(text)
    sentences = (
        [stream.vocabulary[word] for word in stream.sentence(index)]
        for index in range(stream.sentence_count)
    )
    for words in sentences:
        if len(words) in _WORDS and words[0].isalpha() and words[-1] in ".!?。！？":
            sentence = _as_written(words, text)
            if len(sentence) <= _LONGEST and not sentence.isupper():
                return sentence
    first_words = [stream.vocabulary[word] for word in stream.ids[: _WORDS.stop]]
    return _as_written(first_words, text)[:_LONGEST]


def _as_written(words: list[str], text: str) -> str:
    """The words on one line, spaced as in the text: `os.path` and `x=1` stay whole."""
    found = re.search(r"\s*".join(map(re.escape, "".join(words)[: _LONGEST + 1])), text)
    if found is None:
        return join_words(words)
    return " ".join(_WRAP_IN_CHINESE.sub("", found[0]).split())
