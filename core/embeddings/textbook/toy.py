"""A few sentences as ids, and the window that slides over them."""

from dataclasses import dataclass

from ...corpus.words import fold_words, split_words
from ...errors import UserError

MOST_DISTINCT_WORDS = 12
MOST_WORDS = 60
LONGEST_WORD = 16


@dataclass(frozen=True)
class Window:
    """A centre word and its neighbours. Places count words from the start of the text."""

    place: int
    context_places: tuple[int, ...]
    centre: int
    context: tuple[int, ...]


@dataclass(frozen=True)
class Toy:
    words: tuple[str, ...]  # by id, in order of first appearance
    ids: tuple[int, ...]  # the text
    sentences: tuple[range, ...]  # the places of each sentence

    def first_place(self, word: str) -> int:
        return self.ids.index(self.words.index(word))

    def windows(self, radius: int) -> list[Window]:
        """One window for each place. None crosses the end of a sentence."""
        windows = []
        for sentence in self.sentences:
            for place in sentence:
                around = tuple(near for near in sentence if 0 < abs(near - place) <= radius)
                context = tuple(self.ids[near] for near in around)
                windows.append(Window(place, around, self.ids[place], context))
        return windows


def read_toy(text: str) -> Toy:
    """Split a short text into words. A one-word sentence has no context, and is left out.

    >>> read_toy("The man loves his son").words
    ('the', 'man', 'loves', 'his', 'son')
    """
    ids: dict[str, int] = {}
    sequence: list[int] = []
    sentences = []
    for sentence in _sentences(text):
        if len(sentence) > 1:
            sentences.append(range(len(sequence), len(sequence) + len(sentence)))
            sequence += [ids.setdefault(word, len(ids)) for word in sentence]
    toy = Toy(tuple(ids), tuple(sequence), tuple(sentences))
    _check_size(toy)
    return toy


def _sentences(text: str) -> list[list[str]]:
    if not any(character.isalnum() for character in text):
        return []
    stream = fold_words(split_words(text))
    return [
        [stream.vocabulary[word] for word in stream.sentence(index)]
        for index in range(stream.sentence_count)
    ]


def _check_size(toy: Toy) -> None:
    if len(toy.words) < 2:
        raise UserError("A word needs a neighbour. Type a sentence of two or more different words.")
    if len(toy.words) > MOST_DISTINCT_WORDS:
        raise UserError(
            "This text has {count} different words, and only {most} fit on screen. Shorten it.",
            count=len(toy.words),
            most=MOST_DISTINCT_WORDS,
        )
    if len(toy.ids) > MOST_WORDS:
        raise UserError(
            "This text is {count} words long, and only {most} fit on screen. Shorten it.",
            count=len(toy.ids),
            most=MOST_WORDS,
        )
    longest = max(toy.words, key=len)
    if len(longest) > LONGEST_WORD:
        raise UserError(
            "“{word}” does not fit on screen. Use words of at most {most} characters.",
            word=longest,
            most=LONGEST_WORD,
        )
