"""What happened to a typed word that has no vector."""

from functools import partial

from core.corpus.typed import look_up
from core.embeddings import Embeddings, WordVectors
from core.errors import Message
from ui.embeddings.settings import TRAIN_ON
from ui.frame.workspace import Workspace
from ui.shared import word_list
from ui.shared.corpus import folded_words
from ui.shared.tokenizer.results import tokenizer
from ui.shared.word_map.word_boxes import Explain


def explainer(workspace: Workspace, space: WordVectors) -> Explain | None:
    """A file's vectors come with no text that could say more."""
    return partial(_explain, workspace, space) if isinstance(space, Embeddings) else None


def _explain(workspace: Workspace, trained: Embeddings, word: str) -> Message:
    min_count = trained.options.min_count
    if workspace.get(TRAIN_ON) == "bpe":
        if len(tokens := tokenizer(workspace).tokenize(word)) > 1:
            return Message(
                "These vectors are for BPE tokens, and BPE cuts “{word}” into {pieces}.",
                word=word,
                pieces=" / ".join(tokens[:12]),
            )
        return Message(
            "As a token, “{word}” occurs fewer than {least:,} {least:time|times}.",
            word=word,
            least=min_count,
        )
    lookup = workspace.run(look_up, word, folded_words(workspace))
    if lookup.is_cut:
        word_list.offer(workspace, word)
    elif lookup.count >= min_count:
        return Message("The corpus spells “{word}” as “{other}”.", word=word, other=lookup.spelling)
    if trained.ngrams is not None:
        outcome = Message("fastText knows none of its n-grams either, so it has no vector.")
    elif lookup.is_cut and lookup.count + lookup.cut_count < min_count:
        outcome = Message(
            "Even as one word it would have no vector: the minimum count is {least:,}.",
            least=min_count,
        )
    else:
        outcome = Message("So it has no vector.")
    return Message("{cause} {outcome}", cause=lookup.message(min_count), outcome=outcome)
