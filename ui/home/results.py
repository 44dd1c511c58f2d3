"""The stages of Home's trail. Each is ready on its own, so the picture fills in as they come."""

from collections.abc import Iterator
from functools import partial

from core import journey
from core.errors import Message, UserError
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.shared.settings import SENTENCE

_LABEL = Message("Learning from the corpus")
_MEMORY = 30_000_000  # enough for any of the models on an excerpt


def stages(workspace: Workspace) -> Iterator[tuple[str, object]]:
    """The name and result of each stage in turn, quickest first."""
    sentence, seed = workspace.get(SENTENCE), workspace.get(SEED)
    words = workspace.run(journey.first_words, sentence)
    if not words:
        raise UserError("The sentence is empty. Type a few words.")
    yield "words", words
    yield "spans", journey.spans([len(word) for word in words])

    text = workspace.corpus.text
    tokenizer = workspace.job(partial(journey.small_tokenizer, text), label=_LABEL, memory=_MEMORY)
    yield "merges", len(tokenizer.pairs)
    yield "tokens", workspace.run(journey.tokens_of, sentence, tokenizer)

    model = workspace.job(partial(journey.small_model, text), label=_LABEL, memory=_MEMORY)
    yield "predictions", workspace.run(journey.predictions_of, words, model)
    yield "continuations", workspace.run(journey.continuations_of, words, model, seed)

    space = workspace.job(partial(journey.small_vectors, text, seed), label=_LABEL, memory=_MEMORY)
    yield "meanings", workspace.run(journey.meanings_of, words, space)
