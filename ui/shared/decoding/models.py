"""The language model that the visitor picked."""

import json
from collections.abc import Iterable
from functools import partial

from core.corpus.concordance import Concordance
from core.corpus.stream import TokenStream
from core.errors import Message, UserError
from core.lm.model import TextModel
from core.lm.ngram_text import WordNGram, train_token_ngram, train_word_ngram
from core.lm.table import Row, TableModel
from core.lm.table_examples import EXAMPLES
from core.memory.decoding import ngram_bytes, ngram_seconds
from ui.frame.workspace import Workspace
from ui.shared import corpus
from ui.shared.decoding.settings import EXAMPLE, MODEL, ORDER, TABLE_ROWS
from ui.shared.tokenizer import results as tokens
from ui.shared.transformer import results as neural


def language_model(workspace: Workspace) -> TextModel:
    match code := workspace.get(MODEL):
        case "table":
            return table(workspace)
        case "words":
            return word_ngram(workspace, workspace.get(ORDER))
        case "bpe":
            stream, order = tokens.token_stream(workspace), workspace.get(ORDER)
            call = partial(train_token_ngram, stream, tokens.tokenizer(workspace), order=order)
            return _counted(workspace, call, stream, order)
        case "transformer":
            return neural.transformer(workspace)
    return neural.pretrained(workspace, code)


def word_ngram(workspace: Workspace, order: int) -> WordNGram:
    words = corpus.words(workspace)
    call = partial(train_word_ngram, words, order=order)
    return _counted(workspace, call, words, order)


def ngram_index(workspace: Workspace) -> Concordance:
    """The index of the tokens that the picked n-gram was counted from."""
    if workspace.get(MODEL) == "words":
        return corpus.concordance(workspace, corpus.words(workspace))
    return corpus.concordance(
        workspace, tokens.token_stream(workspace), tokens.tokenizer(workspace)
    )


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


def _counted[Result](
    workspace: Workspace, call: partial[Result], stream: TokenStream, order: int
) -> Result:
    return workspace.job(
        call,
        label=Message("Counting n-grams"),
        memory=ngram_bytes(len(stream.ids), order),
        seconds=ngram_seconds(len(stream.ids), order),
        lower=Message("the n-gram's order"),
    )
