"""Translation: our own beam search decodes T5, one sentence after another."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ..arrays import Floats
from ..corpus.words import join_words, split_words
from ..decoding.comparison import Comparison, compare_with_greedy
from ..hub import Loaded
from ..progress import OnProgress, keep_going
from .encoders import check_length
from .records import Writing
from .writers import reading_of, writing_of

LENGTH_PENALTY = 1.0  # endings compete by their mean log-probability, so brevity earns nothing
NEXT_SENTENCE = "¶"


class SentenceTranslator:
    """A language model of one text's translation.

    T5 learned from single sentences. Given several, it often leaves some out, whatever the length
    penalty. So it reads one at a time, and the end of each but the last leads on to the next.
    """

    def __init__(self, loaded: Loaded, text: str, language: str) -> None:
        """T5 is told its task in words. It was trained on German, French and Romanian."""
        from ..lm.pretrained import Translator

        check_length(len(loaded.tokenizer.tokenize(text.strip())))
        task = f"translate English to {language}:"
        self.parts = [Translator(loaded, f"{task} {it}") for it in sentences_of(text)]
        self.end_id, self.vocabulary_size = self.parts[0].end_id, self.parts[0].vocabulary_size
        self._next_id: int = loaded.tokenizer.pad_token_id  # which T5 never writes

    def log_probs(self, prefixes: Sequence[Sequence[int]]) -> Floats:
        rows = np.empty((len(prefixes), self.vocabulary_size), np.float32)
        sentences = [list(prefix).count(self._next_id) for prefix in prefixes]
        for sentence in set(sentences):
            places = [place for place, it in enumerate(sentences) if it == sentence]
            starts = [self._last_sentence(prefixes[place]) for place in places]
            rows[places] = self.parts[sentence].log_probs(starts)
            rows[places, self._next_id] = -np.inf
            if sentence + 1 < len(self.parts):
                rows[places, self._next_id] = rows[places, self.end_id]
                rows[places, self.end_id] = -np.inf
        return rows

    def encode(self, text: str) -> list[int]:
        return self.parts[0].encode(text)

    def decode(self, ids: Sequence[int]) -> str:
        runs = groupby(ids, lambda token: token == self._next_id)
        return " ".join(self.parts[0].decode(list(run)) for is_gap, run in runs if not is_gap)

    def label(self, token: int) -> str:
        return NEXT_SENTENCE if token == self._next_id else self.parts[0].label(token)

    def unknown(self, text: str) -> list[str]:
        return self.parts[0].unknown(text)

    def __repr__(self) -> str:
        return f"SentenceTranslator(sentences={len(self.parts)})"

    def _last_sentence(self, prefix: Sequence[int]) -> Sequence[int]:
        ends = [place + 1 for place, token in enumerate(prefix) if token == self._next_id]
        return prefix[max(ends, default=0) :]


@dataclass(frozen=True, eq=False)
class Translation:
    writing: Writing
    search: Comparison

    @property
    def stopped(self) -> bool:
        return self.search.stopped

    def __repr__(self) -> str:
        return f"Translation({self.writing.text!r})"


def translate(
    translator: SentenceTranslator,
    *,
    width: int = 3,
    length_penalty: float = LENGTH_PENALTY,
    on_progress: OnProgress = keep_going,
) -> Translation:
    """Given its source, a translator is a language model, so our own beam search decodes it."""
    source = [token for part in translator.parts for token in part.source_ids]
    vectors = np.vstack([part.source_vectors[0].numpy() for part in translator.parts])
    steps = 2 * len(source) + 10  # T5 cuts other languages into more pieces than English
    search = compare_with_greedy(
        translator, [], steps, width=width, length_penalty=length_penalty, on_progress=on_progress
    )
    reading = reading_of(translator, source, vectors)
    return Translation(writing_of(translator, translator, reading, [], search.beam.best), search)


def sentences_of(text: str) -> list[str]:
    """A single sentence stays exactly as it was typed.

    >>> sentences_of("Thank you! See Mr. Darcy, then rest.")
    ['Thank you!', 'See Mr. Darcy, then rest.']
    """
    stream = split_words(text)
    if stream.sentence_count < 2:
        return [text.strip()]
    sentences = map(stream.sentence, range(stream.sentence_count))
    return [join_words(stream.vocabulary[word] for word in sentence) for sentence in sentences]
