"""The corpus as words."""

from functools import partial

from core.corpus.stream import TokenStream
from core.corpus.words import fold_words, split_words
from core.errors import Message
from ui.frame.workspace import Workspace

_BYTES_PER_CHARACTER = {"en": 10, "zh": 40}  # the splitter's peak


def words(workspace: Workspace) -> TokenStream:
    """With case and punctuation, as a language model needs them."""
    corpus = workspace.corpus
    return workspace.job(
        partial(split_words, corpus.text),
        label=Message("Splitting the text into words"),
        memory=len(corpus.text) * _BYTES_PER_CHARACTER[corpus.language],
    )


def folded_words(workspace: Workspace) -> TokenStream:
    """In lower case and without punctuation, for counts and embeddings."""
    return workspace.run(fold_words, words(workspace))
