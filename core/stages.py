"""One sentence at each stage of the trail, by small models that train in a moment."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from .arrays import Floats
from .bpe import Tokenizer, train_bpe
from .corpus.opening import opening_sentence
from .corpus.stream import TokenStream
from .corpus.words import fold_words, join_words, split_words
from .decoding import beam_search, sample
from .embeddings import WordVectors, suited_options, train_on_stream
from .embeddings.queries import TRUSTED_COUNT, nearest
from .lm.ngram import UNKNOWN
from .lm.ngram_text import WordNGram, sentences_of, train_word_ngram
from .projection.geometry import unit_rows
from .projection.pca import pca

EXCERPT = 500_000  # characters; the models learn from no more, however long the corpus is
MERGES = 1000  # few enough that rarer words are still seen in pieces
DIMENSIONS = 24
WINDOW = 3
NEIGHBOURS_COUNTED = 200
ROLE_WEIGHT = 1.8
CLOSE = 0.8  # a nearest word with a lower cosine is often an unrelated one
WORDS_TO_READ = 1_500_000
PROMPT_WORDS = 2
STEPS = 14
FEWEST_CANDIDATES = 200
SHOWN_WORDS = 30

_SENTENCE_END = re.compile(r"[.!?][\"”’]?\s|[。！？]”?|\n\n")
_LONGEST_SENTENCE = 500


@dataclass(frozen=True)
class Span:
    """A stretch of the sentence, counted in characters that are not spaces.

    Spans line words up with tokens, which in Chinese may cross from one word into the next.
    """

    start: int
    end: int


@dataclass(frozen=True)
class Token:
    span: Span  # empty for an end-of-word symbol that stands alone
    label: str
    id: int


@dataclass(frozen=True, eq=False)
class Meaning:
    vector: Floats
    nearest: str
    cosine: float


@dataclass(frozen=True)
class Prediction:
    probability: float | None  # of the word, given those before it; None if it is unknown
    likeliest: str  # what the model would have bet on


@dataclass(frozen=True)
class Continuations:
    prompt: str
    searched: str  # these two follow the prompt, and begin with a space where one is due
    sampled: str


def small_tokenizer(text: str) -> Tokenizer:
    return train_bpe(text[:EXCERPT], merges=MERGES)


def small_model(text: str) -> WordNGram:
    return train_word_ngram(split_words(text[:EXCERPT]), order=3)


def small_vectors(text: str, seed: int) -> WordVectors:
    """Vectors short enough to draw whole.

    On so little text skip-gram finds a word's topic (cat, rug) but not its role (cat, horse).
    Counts of its next-door words add the role, and PCA presses the two together.
    """
    words = fold_words(split_words(text[:EXCERPT]))
    epochs = min(max(WORDS_TO_READ // max(len(words.ids), 1), 5), 100)
    options = suited_options(words, dim=DIMENSIONS, window=WINDOW, epochs=epochs, seed=seed)
    topics = train_on_stream(words, options)
    roles = unit_rows(np.sqrt(next_door_counts(words, topics.words)))
    both = np.hstack([topics.units, ROLE_WEIGHT * roles])
    return WordVectors(topics.words, pca(both, DIMENSIONS).points, topics.counts)


def next_door_counts(stream: TokenStream, words: Sequence[str]) -> Floats:
    """For each word, how often a sentence's edge or each common word stands before, and after."""
    row_of = {word: row for row, word in enumerate(words)}
    rows = np.array([row_of.get(word, -1) for word in stream.vocabulary])[stream.ids]
    before, after = np.roll(stream.ids, 1) + 1, np.roll(stream.ids, -1) + 1
    before[stream.bounds[:-1]] = after[stream.bounds[1:] - 1] = 0
    counts = np.zeros((len(words), 2, NEIGHBOURS_COUNTED), np.float32)
    for side, columns in enumerate((before, after)):
        counted = (rows >= 0) & (columns < NEIGHBOURS_COUNTED)
        np.add.at(counts[:, side], (rows[counted], columns[counted]), 1)
    return counts.reshape(len(words), -1)


def another_sentence(text: str, rng: random.Random) -> str:
    """A sentence from anywhere in the excerpt."""
    start = rng.randrange(min(len(text), EXCERPT))
    stop = _SENTENCE_END.search(text, start, start + _LONGEST_SENTENCE)
    rest = text[stop.end() : stop.end() + 10 * _LONGEST_SENTENCE] if stop else ""
    return opening_sentence(rest if rest.strip() else text)


def first_words(text: str) -> list[str]:
    """The words of the first sentence, or as many of them as could be drawn."""
    return next(iter(sentences_of(text)), [])[:SHOWN_WORDS]


def spans(lengths: Sequence[int]) -> list[Span]:
    ends = accumulate(lengths)
    return [Span(end - length, end) for end, length in zip(ends, lengths, strict=True)]


def tokens_of(sentence: str, tokenizer: Tokenizer) -> list[Token]:
    """`tokenizer` works on characters, where the end-of-word symbol is spelt as a space."""
    ids = tokenizer.encode(sentence)
    lengths = [int(tokenizer.lengths[id]) - tokenizer.spell(id).endswith(b" ") for id in ids]
    pairs = zip(spans(lengths), ids, strict=True)
    return [Token(span, tokenizer.labels[id], id) for span, id in pairs]


def meanings_of(words: Sequence[str], space: WordVectors) -> list[Meaning | None]:
    """None for punctuation, and for a word too rare to have a vector."""

    # A rare word's vector is mostly chance, so it is not offered as anyone's nearest.
    common = max(int(np.count_nonzero(space.counts >= TRUSTED_COUNT)), FEWEST_CANDIDATES)

    def meaning(word: str) -> Meaning | None:
        if (row := space.find(word)) is None:
            return None
        without = [row, *range(common, len(space.words))]
        (found,) = nearest(space, space.vectors[row], 1, without)
        return Meaning(space.vectors[row], found.word, found.cosine)

    return [meaning(word) for word in words]


def predictions_of(words: Sequence[str], model: WordNGram) -> list[Prediction]:
    """How likely each word was, one after another."""
    ids = _ids(words, model)
    predictions = []
    for place, token in enumerate(ids):
        log_probs = model.log_probs([ids[:place]])[0]
        probability = None if token == UNKNOWN else float(np.exp(log_probs[token]))
        predictions.append(Prediction(probability, model.label(int(log_probs.argmax()))))
    return predictions


def continuations_of(words: Sequence[str], model: WordNGram, seed: int) -> Continuations:
    """Two ways on from the sentence's first words: the likeliest, and a random one."""
    opening = list(words[:PROMPT_WORDS])
    prompt = join_words(opening)
    prompt_ids = _ids(opening, model)

    def written(ids: Sequence[int]) -> str:
        new = [model.label(token) for token in ids if token != model.end_id]
        unfinished = "" if model.end_id in ids else "…"
        return join_words(opening + new).removeprefix(prompt) + unfinished

    searched = beam_search(model, prompt_ids, STEPS, width=4, length_penalty=1.0)
    sampled = sample(model, prompt_ids, STEPS, top_p=0.9, seed=seed)
    return Continuations(prompt, written(searched.best.tokens), written(sampled.path.tokens))


def _ids(words: Sequence[str], model: WordNGram) -> list[int]:
    """One id a word. Encoding them as a text might cut them differently."""
    ids = {word: token for token, word in enumerate(model.vocabulary)}
    return [ids.get(word, UNKNOWN) for word in words]
