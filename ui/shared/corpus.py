"""The corpus as words."""

from functools import partial
from typing import Any

from core.corpus.concordance import Concordance, Speller, index_folded_words, index_tokens
from core.corpus.stream import TokenStream
from core.corpus.word_list import parse_word_list
from core.corpus.words import fold_words, split_words
from core.errors import Message
from core.memory.corpus import concordance_bytes, splitting_bytes
from ui.frame.workspace import Workspace
from ui.shared.settings import WORD_LIST

_INDEXING = Message("Indexing the corpus")


def words(workspace: Workspace) -> TokenStream:
    """With case and punctuation, as a language model needs them."""
    corpus = workspace.corpus
    return workspace.job(
        partial(split_words, corpus.text, **_options(workspace)),
        label=Message("Splitting the text into words"),
        memory=splitting_bytes(corpus),
    )


def words_code(workspace: Workspace) -> str:
    """The call that gives `words(workspace)`, for a page's Python snippet."""
    options = "".join(f", {name}={value!r}" for name, value in _options(workspace).items())
    return f"tt.split_words(text{options})"


def word_list(workspace: Workspace) -> list[str]:
    return list(parse_word_list(workspace.get(WORD_LIST)))


def _options(workspace: Workspace) -> dict[str, Any]:
    entries = word_list(workspace)
    return {"word_list": entries} if entries else {}


def folded_words(workspace: Workspace) -> TokenStream:
    """In lower case and without punctuation, for counts and embeddings."""
    return workspace.run(fold_words, words(workspace))


def concordance(
    workspace: Workspace, stream: TokenStream, tokenizer: Speller | None = None
) -> Concordance:
    """The index of `words(workspace)`, or of a stream of BPE tokens with its tokenizer."""
    call = partial(index_tokens, stream, tokenizer)
    return workspace.job(call, label=_INDEXING, memory=concordance_bytes(stream))


def folded_concordance(workspace: Workspace) -> Concordance:
    """The index of `folded_words(workspace)`. Its lines keep their case and punctuation."""
    written = words(workspace)
    call = partial(index_folded_words, folded_words(workspace), written)
    return workspace.job(call, label=_INDEXING, memory=concordance_bytes(written))
