"""The language model that the visitor picked, and the prompt that it is given."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import cast

from core.decoding import LanguageModel, scores
from core.decoding.endings import Endings, with_endings
from core.errors import Message, UserError
from core.lm.model import TextModel
from core.lm.ngram import peak_bytes
from core.lm.ngram_text import WordNGram, train_token_ngram, train_word_ngram
from core.lm.table import Row, TableModel
from core.lm.table_examples import EXAMPLES
from ui.frame.kinds import Choice
from ui.frame.workspace import Workspace
from ui.shared import corpus
from ui.shared.decoding.settings import EXAMPLE, MODEL, ORDER, PROMPT, TABLE_ROWS
from ui.shared.tokenizer import results as tokens
from ui.shared.transformer import results as neural

_COUNTING = Message("Counting n-grams")
_QUICK_SCORES = 10_000_000  # beyond so many, even an n-gram needs a progress bar


def language_model(workspace: Workspace) -> TextModel:
    match code := workspace.get(MODEL):
        case "table":
            return table(workspace)
        case "words":
            return word_ngram(workspace, workspace.get(ORDER))
        case "bpe":
            stream, order = tokens.token_stream(workspace), workspace.get(ORDER)
            call = partial(train_token_ngram, stream, tokens.tokenizer(workspace), order=order)
            return workspace.job(call, label=_COUNTING, memory=peak_bytes(len(stream.ids), order))
        case "transformer":
            return neural.transformer(workspace)
    return neural.pretrained(workspace, code)


def word_ngram(workspace: Workspace, order: int) -> WordNGram:
    words = corpus.words(workspace)
    call = partial(train_word_ngram, words, order=order)
    return workspace.job(call, label=_COUNTING, memory=peak_bytes(len(words.ids), order))


def table(workspace: Workspace) -> TableModel:
    separator = EXAMPLES[workspace.get(EXAMPLE)].separator
    return workspace.run(TableModel, table_rows(workspace), separator=separator)


def table_rows(workspace: Workspace) -> list[Row]:
    if not (written := workspace.get(TABLE_ROWS)):
        return EXAMPLES[workspace.get(EXAMPLE)].rows
    try:
        return [Row(str(after), str(token), float(p)) for after, token, p in json.loads(written)]
    except ValueError, TypeError, OverflowError, RecursionError:
        raise UserError("The link's table cannot be read. Choose a worked example.") from None


def set_table_rows(workspace: Workspace, rows: Iterable[Row]) -> None:
    written = json.dumps(list(rows), ensure_ascii=False, separators=(",", ":"))
    if len(written) > TABLE_ROWS.longest:
        raise UserError("The table is too long to fit in a link. Delete some rows.")
    workspace.set(TABLE_ROWS, written)


@dataclass(frozen=True)
class Writer:
    """A model with its prompt: all that a search or a sampler starts from."""

    model: TextModel
    prompt: str
    prompt_ids: list[int]
    endings: Endings
    is_quick: bool  # tables and n-grams answer at once, and need not queue

    @property
    def searched(self) -> LanguageModel:
        return with_endings(self.model, self.endings)

    def solve[Result](
        self, workspace: Workspace, call: partial[Result], *, width: int = 1, calls: int = 1
    ) -> Result:
        """`call` scores up to `width` prefixes at once, and `calls` in all."""
        size = self.model.vocabulary_size
        if self.is_quick and calls * size <= _QUICK_SCORES:
            return workspace.run(call.func, *call.args, **call.keywords)
        memory = scores.peak_bytes(size, width)
        return workspace.job(call, label=Message("Asking the model"), memory=memory)


def writer(workspace: Workspace, endings: Choice) -> Writer:
    model = language_model(workspace)
    # A trailing space would be a token of its own, which models hardly ever see.
    prompt = model.prompt if isinstance(model, TableModel) else workspace.get(PROMPT).strip()
    is_quick = workspace.get(MODEL) in ("table", "words", "bpe")
    return Writer(
        model, prompt, model.encode(prompt), cast(Endings, workspace.get(endings)), is_quick
    )
