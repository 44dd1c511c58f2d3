"""What follows from a labelled table: its split, its features, and the trained heads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from core import hub
from core.corpus import Table
from core.corpus.corpus import Language
from core.embeddings import WordVectors
from core.errors import Message
from core.memory import tasks as estimates
from core.tasks import Evaluation, evaluate, sample_table, split_table, vectors_from_texts
from core.tasks.examples import Split
from core.tasks.features import VectorFeatures
from core.tasks.heads import Explanation
from core.tasks.tables import language_of, likely_labels, likely_sentence
from ui.frame.kinds import Number, Setting
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.shared.transformer import results as neural
from ui.tasks import bring
from ui.tasks.settings import FEATURES, LABEL_COLUMNS, OWN, TABLE, TEXT_COLUMN, TRIED, VECTORS_FROM

_SAMPLE_SENTENCES = {
    "en": "Wonderful jacket, but too expensive",
    "zh": "这件外套很好看，就是太贵。",
}
_FEWER_ROWS = Message("the number of rows in the table")


@dataclass(frozen=True)
class CorpusVectors:
    """The Word embeddings page's vectors. One page's folder does not import another's."""

    result: Callable[[Workspace], WordVectors]
    lines: Callable[[Workspace, str], str]  # Python that leaves them under the given name
    settings: Sequence[Setting[Any]]


@dataclass(frozen=True)
class Training:
    """One run of classification or regression. Any of its results may raise Pending."""

    workspace: Workspace
    task: str
    corpus_vectors: CorpusVectors

    @property
    def pinned(self) -> Training | None:
        """Run A on the same task, since an accuracy cannot be drawn against an error."""
        run = self.workspace.pinned
        return None if run is None else replace(self, workspace=run)

    @property
    def has_numbers(self) -> bool:
        return self.task == "regression"

    # The table

    @property
    def table_code(self) -> str:
        """By default the sample in the corpus's language, which its word vectors know."""
        return self.workspace.chosen(TABLE) or self.workspace.corpus.language

    @property
    def table(self) -> Table:
        if (code := self.table_code) == OWN:
            return bring.read(self.workspace, bring.file_of(self.workspace))
        return self.workspace.run(sample_table, cast(Language, code))

    @property
    def text_column(self) -> str:
        return self._column(TEXT_COLUMN) or self.table.text_columns[0]

    @property
    def label_column(self) -> str:
        chosen, texts = self._column(LABEL_COLUMNS[self.task]), self.text_column
        if chosen and chosen != texts:
            return chosen
        return self.workspace.run(likely_labels, self.table, texts, numbers=self.has_numbers)

    def _column(self, setting: Number[int]) -> str | None:
        return dict(enumerate(self.table.columns, 1)).get(self.workspace.chosen(setting) or 0)

    @property
    def data(self) -> Split:
        table, seed = self.table, self.workspace.get(SEED)
        texts, labels = self.text_column, self.label_column
        return self.workspace.job(
            partial(split_table, table, texts, labels, numbers=self.has_numbers, seed=seed),
            label=Message("Holding out a quarter of the rows"),
            memory=estimates.split_bytes(table.columns[texts]),
        )

    @property
    def sentence(self) -> str:
        if (code := self.table_code) != OWN:
            return self.workspace.chosen(TRIED) or _SAMPLE_SENTENCES[code]
        typed = cast(str | None, self.workspace.kept(bring.SENTENCE))
        return typed or self.workspace.run(likely_sentence, self.table, self.text_column)

    def use_sentence(self, sentence: str) -> None:
        if self.table_code == OWN:
            self.workspace.keep(bring.SENTENCE, sentence.strip() or None)
        else:
            self.workspace.set(TRIED, sentence.strip())

    # Features

    @property
    def vectors_from(self) -> str:
        """By default the corpus, unless the table holds more text or is in another language."""
        if chosen := self.workspace.chosen(VECTORS_FROM):
            return chosen
        corpus, data = self.workspace.corpus, self.data
        is_longer = sum(map(len, data.training.texts)) > len(corpus.text)
        is_foreign = self.workspace.run(language_of, data) != corpus.language
        return "table" if is_longer or is_foreign else "corpus"

    @property
    def word_vectors(self) -> WordVectors:
        if self.vectors_from == "corpus":
            return self.corpus_vectors.result(self.workspace)
        return self.workspace.job(
            partial(vectors_from_texts, self.data, seed=self.workspace.get(SEED)),
            label=Message("Training word vectors"),
            memory=estimates.table_vectors_bytes(self._text_bytes),
            seconds=estimates.table_vectors_seconds(self._text_bytes),
            lower=_FEWER_ROWS,
        )

    @property
    def coverage(self) -> float:
        """The share of the held-out texts' words that have a vector."""
        return self.workspace.run(_coverage, self.word_vectors, self.data)

    def _vectors(self, kind: str) -> WordVectors | hub.Loaded | None:
        if kind == "sentences":
            return neural.loaded(self.workspace, hub.SENTENCE_ENCODER)
        return self.word_vectors if kind == "vectors" else None

    @property
    def _text_bytes(self) -> int:
        return self.workspace.run(estimates.text_bytes, self.data)

    # Heads

    def evaluation(self, kind: str | None = None) -> Evaluation:
        """Of the chosen features, or of another kind."""
        kind = kind or self.workspace.get(FEATURES)
        data, vectors, size = self.data, self._vectors(kind), self._text_bytes
        if isinstance(vectors, hub.Loaded):
            memory, seconds = estimates.encoding_bytes(data), estimates.encoding_seconds(data, size)
        else:
            width = None if vectors is None else vectors.vectors.shape[1]
            memory = estimates.evaluation_bytes(data, size, width)
            seconds = estimates.evaluation_seconds(data, size)
        return self.workspace.job(
            partial(evaluate, data, vectors=vectors, seed=self.workspace.get(SEED)),
            label=Message("Training the head on more and more labels"),
            memory=memory,
            seconds=seconds,
            lower=_FEWER_ROWS,
            same_as=self._encoded_key if kind == "sentences" else None,
        )

    @property
    def encoded(self) -> Evaluation | None:
        """The sentence encoder's result, if it is at hand. This loads no model."""
        return self.workspace.finished(partial(evaluate), same_as=self._encoded_key)

    @property
    def _encoded_key(self) -> object:
        return evaluate, self.data, hub.SENTENCE_ENCODER.code, self.workspace.get(SEED)

    def explanation(self, sentence: str) -> Explanation:
        vectors = self._vectors(self.workspace.get(FEATURES))
        call = partial(_explain, self.evaluation(), vectors, sentence)
        if isinstance(vectors, hub.Loaded):
            return self.workspace.job(call, label=Message("Asking the model"))
        return call()


def _coverage(vectors: WordVectors, data: Split) -> float:
    return VectorFeatures(vectors).coverage(data.held_out.texts)


def _explain(
    evaluation: Evaluation, vectors: WordVectors | hub.Loaded | None, sentence: str
) -> Explanation:
    return evaluation.model(vectors).explain(sentence)
