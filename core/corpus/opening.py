"""Finds the sentence that is carried along the trail."""

from core.corpus.words import join_words, split_words

_SEARCHED = 20_000  # characters
_LONGEST = 160
_WORDS = range(7, 23)


def opening_sentence(text: str) -> str:
    """The first whole sentence that fits a slide, so not a title. Or else the first words."""
    stream = split_words(text[:_SEARCHED])
    sentences = (
        [stream.vocabulary[word] for word in stream.sentence(index)]
        for index in range(stream.sentence_count)
    )
    for words in sentences:
        if len(words) in _WORDS and words[0].isalpha() and words[-1] in ".!?。！？":
            sentence = join_words(words)
            if len(sentence) <= _LONGEST and not sentence.isupper():
                return sentence
    return join_words([stream.vocabulary[word] for word in stream.ids[: _WORDS.stop]])[:_LONGEST]
