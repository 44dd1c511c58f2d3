"""The stages of Home's trail, from the very tokenizer, vectors and n-gram of the other pages."""

from collections.abc import Iterator

from core import stages as stage
from core.errors import UserError
from core.lm.ngram_text import sentences_of
from ui.embeddings.results import embeddings
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.shared import corpus
from ui.shared.decoding.models import word_ngram
from ui.shared.decoding.settings import ORDER
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer.results import tokenizer


def stages(workspace: Workspace) -> Iterator[tuple[str, object]]:
    """The name and result of each stage in turn, quickest first, so the picture fills in."""
    typed = workspace.get(SENTENCE)
    sizes: dict[str, int] = {}
    if uncut := stage.uncut(typed):
        yield "sizes", sizes
        yield "words", uncut

    sentences = workspace.run(sentences_of, typed, corpus.words(workspace))
    if not (words := stage.words_of(typed, sentences)):
        raise UserError("The sentence is empty. Type a few words.")
    sizes["text"] = len(words)
    yield "words", words

    workspace.hurry()
    merged = tokenizer(workspace)
    sizes["merges"] = len(merged.pairs)
    yield "tokens", workspace.run(stage.tokens_of, typed, merged)

    model = word_ngram(workspace, order := workspace.get(ORDER))
    sizes["language_model"] = sizes["search"] = order
    yield "predictions", workspace.run(stage.predictions_of, sentences, model)
    seed = workspace.get(SEED)
    yield "continuations", workspace.run(stage.continuations_of, sentences[0], model, seed)

    space = embeddings(workspace)
    sizes["embeddings"] = space.vectors.shape[1]
    yield "meanings", workspace.run(stage.meanings_of, words, space)
