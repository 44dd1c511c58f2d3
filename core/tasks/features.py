"""Three ways to turn a text into one vector of length 1: word counts, word vectors, a transformer.

In each, the text's vector is a sum with one term for each token. A linear head's score is then a
sum too, which tells exactly how far each token pushed it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, Protocol

import numpy as np

from ..arrays import Floats
from ..bpe.foreign import foreign_label
from ..corpus.words import are_words
from ..embeddings import WordVectors
from ..errors import UserError
from ..hub import Loaded
from ..progress import OnProgress, Progress, keep_going
from .words import count_terms, count_words, terms_by_word, words_of

type FeatureKind = Literal["counts", "vectors", "sentences"]
type Matrix = Any  # a NumPy array, or a SciPy sparse one

MOST_COUNTED = 100_000  # terms; the rarest of a larger vocabulary are left out
MOST_ENCODED = 128  # tokens of a text that the sentence encoder reads, as it did in training
_COMMON_SHARE = 1e-3  # a word that makes up this much of the corpus counts half
_TOKENS_A_BATCH = 1024


@dataclass(frozen=True, eq=False)
class Terms:
    tokens: tuple[str, ...]
    ids: tuple[int | None, ...]  # None for a token that the vocabulary lacks
    vectors: Matrix = field(repr=False)  # (tokens, d): their sum is the text's vector
    dimensions: tuple[str, ...] = field(default=(), repr=False)  # what each counts, if anything


class Features(Protocol):
    kind: ClassVar[FeatureKind]

    def matrix(self, texts: Sequence[str], on_progress: OnProgress = keep_going) -> Matrix:
        """One row for each text."""

    def terms(self, text: str) -> Terms: ...


@dataclass(frozen=True, eq=False)
class CountFeatures:
    """The sum of the words' one-hot vectors, weighted by tf-idf: a rare word counts more."""

    kind: ClassVar[FeatureKind] = "counts"
    index: dict[str, int] = field(repr=False)
    tf_idf: Any = field(repr=False)

    @staticmethod
    def fit(texts: Sequence[str]) -> tuple[CountFeatures, Matrix]:
        """The features of these texts' vocabulary, and the texts' own matrix."""
        from sklearn.feature_extraction.text import TfidfTransformer

        terms, counts = count_terms(texts)
        if not terms:
            raise UserError("The texts hold no words. Choose another column.")
        kept = np.argsort(-counts.sum(axis=0), kind="stable")[:MOST_COUNTED]
        index = {terms[term]: column for column, term in enumerate(kept.tolist())}
        tf_idf = TfidfTransformer(sublinear_tf=True)
        return CountFeatures(index, tf_idf), tf_idf.fit_transform(counts[:, kept])

    def matrix(self, texts: Sequence[str], on_progress: OnProgress = keep_going) -> Matrix:
        terms, counts = count_terms(texts)
        return self.tf_idf.transform(counts @ self._one_hots([[(term, 1)] for term in terms]))

    def terms(self, text: str) -> Terms:
        words = words_of(text)
        one_hots = self._one_hots(terms_by_word(words))
        # The occurrences of a word share its weight equally.
        shares = self.matrix([text]).toarray() / np.maximum(one_hots.sum(axis=0), 1)
        ids = tuple(map(self.index.get, words))
        return Terms(words, ids, one_hots.multiply(shares).tocsr(), tuple(self.index))

    def _one_hots(self, rows: Sequence[Sequence[tuple[str, float]]]) -> Matrix:
        """Each row is the sum of its terms' one-hot vectors. An unknown term has none."""
        from scipy.sparse import csr_array

        cells = [
            (share, row, self.index[term])
            for row, terms in enumerate(rows)
            for term, share in terms
            if term in self.index
        ]
        shares, *places = np.reshape(cells, (-1, 3)).T
        return csr_array((shares, np.array(places, np.int32)), (len(rows), len(self.index)))


@dataclass(frozen=True, eq=False)
class VectorFeatures:
    """The sum of the words' vectors, in which a common word counts less."""

    kind: ClassVar[FeatureKind] = "vectors"
    space: WordVectors

    def matrix(self, texts: Sequence[str], on_progress: OnProgress = keep_going) -> Matrix:
        words, counts = count_words(texts)
        sums = counts @ self._weighted(list(map(self.space.find, words)))
        return sums / _lengths(sums)

    def terms(self, text: str) -> Terms:
        words = words_of(text)
        ids = tuple(map(self.space.find, words))
        vectors = self._weighted(ids)
        return Terms(words, ids, vectors / _lengths(vectors.sum(axis=0)))

    def coverage(self, texts: Sequence[str]) -> float:
        """The share of these texts' running words that have a vector."""
        words, counts = count_words(texts)
        occurrences = counts.sum(axis=0) * are_words(words)
        is_known = np.array([self.space.find(word) is not None for word in words], bool)
        return float(occurrences[is_known].sum() / max(occurrences.sum(), 1))

    def _weighted(self, ids: Sequence[int | None]) -> Floats:
        """Zero for a word with no vector. What all vectors share tells nothing, and is removed."""
        space = self.space
        rows = np.array([-1 if row is None else row for row in ids], np.int64)
        shares = space.counts[rows] / max(int(space.counts.sum()), 1)
        weights = (rows >= 0) * _COMMON_SHARE / (_COMMON_SHARE + shares)
        centred = space.units[rows] - space.units.mean(axis=0)
        return np.asarray(weights[:, None] * centred, np.float32)


@dataclass(frozen=True, eq=False)
class SentenceFeatures:
    """The mean of a pretrained transformer's token vectors, each of which reflects its context."""

    kind: ClassVar[FeatureKind] = "sentences"
    loaded: Loaded

    def matrix(self, texts: Sequence[str], on_progress: OnProgress = keep_going) -> Matrix:
        ids = self._ids(texts)
        sums = np.zeros((len(texts), self.loaded.model.config.hidden_size), np.float32)
        left = sorted(range(len(ids)), key=lambda row: -len(ids[row]))  # so that little is padding
        total, done = sum(map(len, ids)), 0
        while left:
            size = _TOKENS_A_BATCH // len(ids[left[0]])
            batch, left = left[:size], left[size:]
            sums[batch] = self._token_vectors([ids[row] for row in batch]).sum(axis=1)
            done += sum(len(ids[row]) for row in batch)
            if on_progress(Progress(done / total)):
                raise UserError("You stopped this before it had a result.")
        return sums / _lengths(sums)

    def terms(self, text: str) -> Terms:
        [ids] = self._ids([text])
        [vectors] = self._token_vectors([ids])
        tokens = tuple(foreign_label(self.loaded.tokenizer.backend_tokenizer, it) for it in ids)
        return Terms(tokens, tuple(ids), vectors / _lengths(vectors.sum(axis=0)))

    def _ids(self, texts: Sequence[str]) -> list[list[int]]:
        starts = [text[: 20 * MOST_ENCODED] for text in texts]
        encoded = self.loaded.tokenizer(starts, truncation=True, max_length=MOST_ENCODED)
        return list(encoded["input_ids"])

    def _token_vectors(self, batch: list[list[int]]) -> Floats:
        """(texts, tokens, d), with zeros for the padding."""
        import torch
        from torch.nn.utils.rnn import pad_sequence

        rows = [torch.tensor(ids) for ids in batch]
        mask = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True)
        output = self.loaded.model(pad_sequence(rows, batch_first=True), attention_mask=mask)
        vectors: Floats = (output.last_hidden_state * mask[..., None]).numpy()
        return vectors


def _lengths(vectors: Matrix) -> Matrix:
    return np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
