"""One sentence at each stage of the trail: words, tokens, vectors, probabilities and new text."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from .arrays import Floats
from .bpe import Tokenizer
from .corpus.opening import opening_sentence
from .corpus.words import join_words
from .decoding import beam_search, sample
from .embeddings import WordVectors
from .embeddings.queries import TRUSTED_COUNT
from .lm.ngram import UNKNOWN
from .lm.ngram_text import WordNGram

PROMPT_WORDS = 2
STEPS = 14

_SENTENCE_END = re.compile(r"[.!?][\"”’]?\s|[。！？]”?|\n\n")
_WRITTEN_RUN = re.compile(r"[\u3400-\u9fff]|[^\s\u3400-\u9fff]+")
_LONGEST_SENTENCE = 500

Sentences = Sequence[Sequence[str]]  # the words of each


@dataclass(frozen=True)
class Span:
    """A stretch of the sentence, counted in characters that are not spaces.

    Spans line words up with tokens, which in Chinese may cross from one word into the next.
    """

    start: int
    end: int


@dataclass(frozen=True)
class Word:
    span: Span
    text: str


@dataclass(frozen=True)
class Token:
    span: Span  # empty for a lone space or end-of-word symbol, and for a character's later bytes
    label: str
    id: int


@dataclass(frozen=True, eq=False)
class Meaning:
    vector: Floats
    nearest: str
    cosine: float
    is_rare: bool  # one of the two words occurs so seldom that its vector is mostly chance


@dataclass(frozen=True)
class Prediction:
    probability: float | None  # of the word, given those before it; None if it is unknown
    likeliest: str  # what the model would have bet on


@dataclass(frozen=True)
class Continuations:
    prompt: str
    searched: str  # these two follow the prompt, and begin with a space where one is due
    sampled: str


def another_sentence(text: str, rng: random.Random) -> str:
    """A sentence from anywhere in the text."""
    start = rng.randrange(len(text))
    stop = _SENTENCE_END.search(text, start, start + _LONGEST_SENTENCE)
    rest = text[stop.end() : stop.end() + 10 * _LONGEST_SENTENCE] if stop else ""
    return opening_sentence(rest if rest.strip() else text)


def uncut(typed: str) -> list[Word]:
    """The sentence as it is written, for as long as its words are not known."""
    return words_of(typed, [_WRITTEN_RUN.findall(typed)])


def words_of(typed: str, sentences: Sentences) -> list[Word]:
    """Where each word of `sentences` stands in the text that they were cut from."""
    letters, end, words = "".join(typed.split()), 0, []
    for word in (word for sentence in sentences for word in sentence):
        start = max(letters.find(word, end, end + len(word) + 4), end)  # past marks such as _
        end = start + len(word)
        words.append(Word(Span(start, end), word))
    return words


def tokens_of(typed: str, tokenizer: Tokenizer) -> list[Token]:
    ids = tokenizer.encode(" ".join(typed.split()))
    # In UTF-8, a byte that goes on with a character looks like 10xxxxxx.
    spellings = (tokenizer.spell(id).replace(b" ", b"") for id in ids)
    lengths = [sum(byte >> 6 != 0b10 for byte in spelling) for spelling in spellings]
    return [
        Token(Span(end - length, end), tokenizer.labels[id], id)
        for id, length, end in zip(ids, lengths, accumulate(lengths), strict=True)
    ]


def meanings_of(words: Sequence[Word], space: WordVectors) -> list[Meaning | None]:
    """None for punctuation, and for a word too rare to have a vector."""

    def meaning(word: str) -> Meaning | None:
        if (row := space.find(word)) is None or len(space.words) < 2:
            return None
        (found,) = space.nearest_to(space.vectors[row], 1, [row])
        is_rare = bool(space.counts[[row, space.index[found.word]]].min() < TRUSTED_COUNT)
        return Meaning(space.vectors[row], found.word, found.cosine, is_rare)

    return [meaning(word.text) for word in words]


def predictions_of(sentences: Sentences, model: WordNGram) -> list[Prediction]:
    """How likely each word was, given the words before it in its sentence."""
    predictions = []
    for ids in _ids(sentences, model):
        for place, token in enumerate(ids):
            log_probs = model.log_probs([ids[:place]])[0]
            probability = None if token == UNKNOWN else float(np.exp(log_probs[token]))
            predictions.append(Prediction(probability, model.label(int(log_probs.argmax()))))
    return predictions


def continuations_of(words: Sequence[str], model: WordNGram, seed: int) -> Continuations:
    """Two ways on from the sentence's first words: the likeliest, and a random one."""
    opening = list(words[:PROMPT_WORDS])
    prompt = join_words(opening)
    [prompt_ids] = _ids([opening], model)

    def written(ids: Sequence[int]) -> str:
        new = [model.label(token) for token in ids if token != model.end_id]
        unfinished = "" if model.end_id in ids else "…"
        return join_words(opening + new).removeprefix(prompt) + unfinished

    searched = beam_search(model, prompt_ids, STEPS, width=4, length_penalty=1.0)
    sampled = sample(model, prompt_ids, STEPS, top_p=0.9, seed=seed)
    return Continuations(prompt, written(searched.best.tokens), written(sampled.path.tokens))


def _ids(sentences: Sentences, model: WordNGram) -> list[list[int]]:
    """One id a word. Encoding them as a text might cut them differently."""
    ids = {word: token for token, word in enumerate(model.vocabulary)}
    return [[ids.get(word, UNKNOWN) for word in sentence] for sentence in sentences]
