"""The n-gram as a model of text, over words or over BPE tokens."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from ..arrays import Doubles
from ..bpe import Tokenizer
from ..corpus.stream import TokenStream
from ..corpus.typed import split_like
from ..corpus.words import join_words
from ..progress import OnProgress, keep_going
from . import END_LABEL
from .ngram import UNKNOWN, NGram, train_ngram
from .prompt_tokens import encode_prompt, token_spellings, unknown_characters


class NGramText:
    def __init__(self, ngram: NGram, vocabulary: Sequence[str]) -> None:
        self.ngram = ngram
        self.vocabulary = vocabulary
        self.vocabulary_size = len(vocabulary) + 1
        self.end_id = ngram.end_id
        self.stopped = ngram.stopped

    def __repr__(self) -> str:
        return f"{type(self).__name__}(order={self.ngram.order}, vocabulary={self.end_id:,})"

    def log_probs(self, prefixes: Sequence[Sequence[int]]) -> Doubles:
        return self.ngram.log_probs(prefixes)

    def label(self, token: int) -> str:
        if token == self.end_id:
            return END_LABEL
        return "?" if token == UNKNOWN else self.vocabulary[token]


class WordNGram(NGramText):
    def __init__(self, ngram: NGram, words: TokenStream) -> None:
        super().__init__(ngram, words.vocabulary)
        self._ids = {word: token for token, word in enumerate(words.vocabulary)}
        # Cutting a prompt as the corpus was cut takes its vocabulary and word list, not its text.
        self._words = replace(words, ids=words.ids[:0].copy(), bounds=words.bounds[:1].copy())

    def encode(self, text: str) -> list[int]:
        """An unknown word keeps its place, and the model backs off to what follows it."""
        ids: list[int] = []
        for sentence in sentences_of(text, self._words):
            ids += [self.end_id, *(self._ids.get(word, UNKNOWN) for word in sentence)]
        return ids[1:]

    def unknown(self, text: str) -> list[str]:
        words = dict.fromkeys(chain.from_iterable(sentences_of(text, self._words)))
        return [word for word in words if word not in self._ids]

    def decode(self, ids: Sequence[int]) -> str:
        return join_words([self.label(token) for token in ids if token != self.end_id])


class TokenNGram(NGramText):
    def __init__(self, ngram: NGram, tokenizer: Tokenizer) -> None:
        super().__init__(ngram, tokenizer.labels)
        self._tokenizer = tokenizer
        self.spellings = token_spellings(tokenizer)

    def encode(self, text: str) -> list[int]:
        return encode_prompt(self._tokenizer, text)

    def unknown(self, text: str) -> list[str]:
        return unknown_characters(self._tokenizer, text)

    def decode(self, ids: Sequence[int]) -> str:
        return self._tokenizer.decode([token for token in ids if token != self.end_id])


def train_word_ngram(
    words: TokenStream, *, order: int = 3, on_progress: OnProgress = keep_going
) -> WordNGram:
    return WordNGram(train_ngram(words, order=order, on_progress=on_progress), words)


def train_token_ngram(
    stream: TokenStream,
    tokenizer: Tokenizer,
    *,
    order: int = 3,
    on_progress: OnProgress = keep_going,
) -> TokenNGram:
    return TokenNGram(train_ngram(stream, order=order, on_progress=on_progress), tokenizer)


def sentences_of(text: str, words: TokenStream) -> list[list[str]]:
    """A typed text, cut as the corpus of these `words` was."""
    if not text.strip():
        return []
    stream = split_like(text, words)
    sentences = map(stream.sentence, range(stream.sentence_count))
    return [[stream.vocabulary[token] for token in sentence] for sentence in sentences]
