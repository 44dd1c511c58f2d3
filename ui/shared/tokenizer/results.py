"""The visitor's tokenizer, and the corpus in its tokens."""

from functools import partial

from core.bpe import Tokenizer, TrainedTokenizer, train_bpe
from core.corpus.stream import TokenStream
from core.errors import Message
from core.memory.bpe import training_bytes
from ui.frame.workspace import Workspace
from ui.shared.tokenizer.settings import VOCABULARY, unit_of


def tokenizer(workspace: Workspace) -> TrainedTokenizer:
    text, size = workspace.corpus.text, workspace.get(VOCABULARY)
    return workspace.job(
        partial(train_bpe, text, unit=unit_of(workspace), vocabulary_size=size),
        label=Message("Learning the merges"),
        memory=bpe_bytes(workspace),
    )


def token_stream(workspace: Workspace) -> TokenStream:
    return workspace.job(
        partial(Tokenizer.stream, tokenizer(workspace), workspace.corpus.text),
        label=Message("Encoding the corpus"),
        memory=bpe_bytes(workspace),
    )


def bpe_bytes(workspace: Workspace) -> int:
    return workspace.run(training_bytes, workspace.corpus.text, unit_of(workspace))
