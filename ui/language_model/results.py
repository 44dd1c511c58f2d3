"""What the page works out from a model: its rivals' scores, its gradient, and its inside."""

from functools import partial
from typing import TYPE_CHECKING

from core.errors import Message
from core.lm.inside import MOST_TOKENS, Head, Inspectable, look_inside
from core.lm.inside.other_sentence import other_sentence
from core.lm.transformer.baselines import NGRAM_ORDERS, Baselines, ngram_baselines
from core.lm.transformer.settings import CHECKPOINTS
from core.memory.decoding import ngram_seconds
from core.memory.language_model import baselines_bytes, inside_bytes
from core.pictures.language_model import picture
from core.pictures.picture import Picture
from ui.frame.workspace import Workspace
from ui.language_model.settings import HEADS_OFF, INSPECTED, OTHER_SENTENCE, OWN
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer.results import token_stream, tokenizer

if TYPE_CHECKING:
    from core.embeddings import WordVectors
    from core.lm.transformer.findings import RowGradients
    from core.lm.transformer.model import TransformerModel

# The sentence, the other sentence, and the heads that are off.
Question = tuple[str, str, tuple[Head, ...]]


def baselines(workspace: Workspace) -> Baselines:
    stream = token_stream(workspace)
    return workspace.job(
        partial(ngram_baselines, stream, tokenizer(workspace)),
        label=Message("Counting n-grams"),
        memory=baselines_bytes(len(stream.ids)),
        seconds=ngram_seconds(len(stream.ids), sum(NGRAM_ORDERS)),
    )


def row_gradients(workspace: Workspace, model: TransformerModel) -> RowGradients:
    from core.lm.transformer import findings

    return workspace.run(findings.row_gradients, model)


def token_vectors(workspace: Workspace, model: TransformerModel) -> WordVectors:
    from core.lm.transformer import findings

    return workspace.run(findings.token_vectors, model)


def question(workspace: Workspace) -> Question:
    """Until the visitor types another sentence, it is one from the corpus."""
    sentence, other = workspace.get(SENTENCE), workspace.chosen(OTHER_SENTENCE)
    if other is None:
        stream = token_stream(workspace)
        other = workspace.run(other_sentence, sentence, stream, tokenizer(workspace))
    return sentence, other, workspace.get(HEADS_OFF)


def inside(workspace: Workspace, model: Inspectable) -> Picture:
    sentence, other, heads_off = asked = question(workspace)
    read = [sentence, other, *[sentence] * bool(heads_off)]
    lengths = [min(len(model.inputs(text)), MOST_TOKENS) for text in read]
    checkpoints = len(CHECKPOINTS) + 1 if workspace.get(INSPECTED) == OWN else 1
    return workspace.job(
        partial(inside_picture, model, asked),
        label=Message("Reading the sentence"),
        memory=inside_bytes(model.vocabulary_size, checkpoints, lengths),
    )


def inside_picture(model: Inspectable, asked: Question) -> Picture:
    sentence, other, heads_off = asked
    return picture(look_inside(model, sentence, other=other, heads_off=heads_off))
