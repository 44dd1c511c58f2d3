"""The visitor's tokenizer, and the corpus in its tokens."""

from functools import partial
from typing import cast

from core.bpe import Tokenizer, TrainedTokenizer, Unit, train_bpe
from core.bpe.alphabet import alphabet_size
from core.bpe.occurrences import Occurrences, WordIndex, index_words, occurrences
from core.bpe.training import USUAL_MERGES
from core.corpus.stream import TokenStream
from core.errors import Message
from core.memory.bpe import training_bytes, training_seconds
from ui.frame.kinds import Number
from ui.frame.workspace import Workspace
from ui.shared.tokenizer.settings import LARGEST_VOCABULARY, UNIT, VOCABULARY


def unit_of(workspace: Workspace) -> Unit:
    return cast(Unit, workspace.get(UNIT))


def symbol_count(workspace: Workspace) -> int:
    return workspace.run(alphabet_size, workspace.corpus.text, unit_of(workspace))


def vocabulary_size(workspace: Workspace) -> int:
    """By default, the starting symbols and as many merges as `train_bpe` makes unasked."""
    usual = min(symbol_count(workspace) + USUAL_MERGES, LARGEST_VOCABULARY)
    return workspace.chosen(VOCABULARY) or usual


def tokenizer(workspace: Workspace) -> TrainedTokenizer:
    text, size = workspace.corpus.text, vocabulary_size(workspace)
    return workspace.job(
        partial(train_bpe, text, unit=unit_of(workspace), vocabulary_size=size),
        label=Message("Learning the merges"),
        memory=bpe_bytes(workspace),
        seconds=training_seconds(workspace.corpus.text),
    )


def tokenizer_code(workspace: Workspace, text: str = "text") -> str:
    """The call that gives the same tokenizer, for Copy as Python."""
    options = f"unit={unit_of(workspace)!r}, vocabulary_size={vocabulary_size(workspace)}"
    return f"tt.train_bpe({text}, {options})"


def token_stream(workspace: Workspace) -> TokenStream:
    return workspace.job(
        partial(Tokenizer.stream, tokenizer(workspace), workspace.corpus.text),
        label=Message("Encoding the corpus"),
        memory=bpe_bytes(workspace),
        seconds=training_seconds(workspace.corpus.text),
    )


def word_index(workspace: Workspace) -> WordIndex:
    return workspace.job(
        partial(index_words, tokenizer(workspace), workspace.corpus.text),
        label=Message("Indexing the corpus"),
        memory=bpe_bytes(workspace),
        seconds=training_seconds(workspace.corpus.text),
    )


def chosen_token(workspace: Workspace, setting: Number[int]) -> int | None:
    """The id that `setting` holds, if the tokenizer has it."""
    token = workspace.get(setting)
    return token if 0 <= token < tokenizer(workspace).vocabulary_size else None


def words_of_token(workspace: Workspace, setting: Number[int]) -> Occurrences | None:
    if (token := chosen_token(workspace, setting)) is None:
        return None
    return workspace.run(occurrences, tokenizer(workspace), word_index(workspace), token)


def bpe_bytes(workspace: Workspace) -> int:
    return workspace.run(training_bytes, workspace.corpus.text, unit_of(workspace))
