"""Each view's computation, as a call that the page runs and Copy as Python writes out."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from core.embeddings.options import suited_options
from core.embeddings.textbook.growth import Growth, ngram_growth
from core.embeddings.textbook.records import Learning, Method, PiecesStep, Run
from core.embeddings.textbook.toy import Toy, read_toy
from core.errors import Message, UserError
from core.memory.embeddings import growth_bytes
from core.memory.language_model import torch_bytes
from core.torch_threads import limit_torch_threads
from ui.frame.kinds import Text
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.one_step import settings
from ui.one_step.settings import RADIUS, Word
from ui.shared.corpus import folded_words

METHODS: tuple[Method, ...] = ("cbow", "skipgram")
MANY_STEPS = 100


def toy(workspace: Workspace, text: Text) -> Toy:
    return workspace.run(read_toy, workspace.get(text))


def word_among(workspace: Workspace, setting: Word, words: Sequence[str]) -> str:
    """The chosen word, or the first of `words` once the text no longer has it."""
    return word if (word := workspace.get(setting)) in words else words[0]


def slide_options(workspace: Workspace) -> dict[str, Any]:
    text, view = toy(workspace, settings.TEXT), workspace.get(settings.VIEW)
    is_sampled = view == "negatives" or (view == "hundred" and workspace.get(settings.SAMPLED))
    return _common(workspace) | {
        "start": text.first_place(word_among(workspace, settings.CENTRE, text.words)),
        "steps": MANY_STEPS if view == "hundred" else len(text.ids),
        "negatives": workspace.get(settings.NEGATIVES) if is_sampled else 0,
        "rate": workspace.get(settings.RATE),
    }


def runs(workspace: Workspace) -> list[Run]:
    text, options = toy(workspace, settings.TEXT), slide_options(workspace)
    _load_torch(workspace)
    from core.embeddings.textbook.descent import slide

    return [workspace.run(slide, text, method=method, **options) for method in METHODS]


def learning_options(workspace: Workspace) -> dict[str, Any]:
    return _common(workspace) | {"dim": workspace.get(settings.DIMENSIONS)}


def learning(workspace: Workspace) -> Learning:
    text = toy(workspace, settings.TRAINING_TEXT)
    _load_torch(workspace)
    from core.embeddings.textbook.one_hot import learn_vectors

    return workspace.run(learn_vectors, text, **learning_options(workspace))


def words_to_cut(workspace: Workspace) -> list[str]:
    return sorted(toy(workspace, settings.PIECES_TEXT).words, key=len, reverse=True)


def pieces_options(workspace: Workspace) -> dict[str, Any]:
    word = word_among(workspace, settings.CUT_WORD, words_to_cut(workspace))
    shortest = workspace.get(settings.SHORTEST)
    return _common(workspace) | {
        "place": toy(workspace, settings.PIECES_TEXT).first_place(word),
        "shortest": shortest,
        "longest": max(workspace.get(settings.LONGEST), shortest),
    }


def pieces(workspace: Workspace) -> PiecesStep:
    text = toy(workspace, settings.PIECES_TEXT)
    _load_torch(workspace)
    from core.embeddings.textbook.pieces import step_on_pieces

    return workspace.run(step_on_pieces, text, **pieces_options(workspace))


def growth_options(workspace: Workspace) -> dict[str, int]:
    suited = workspace.run(suited_options, folded_words(workspace))
    return {"shortest": suited.shortest, "longest": suited.longest, "seed": workspace.get(SEED)}


def growth(workspace: Workspace) -> Growth:
    options = growth_options(workspace)
    return workspace.job(
        partial(ngram_growth, folded_words(workspace), **options),
        label=Message("Counting n-grams"),
        memory=growth_bytes(options["shortest"], options["longest"]),
    )


def _common(workspace: Workspace) -> dict[str, Any]:
    return {"radius": workspace.get(RADIUS), "seed": workspace.get(SEED)}


def _load_torch(workspace: Workspace) -> None:
    """As a job, so that the first visitor sees why they wait."""
    try:
        workspace.job(
            partial(_import_torch), label=Message("Loading PyTorch"), memory=torch_bytes()
        )
    except UserError:
        raise UserError(
            "This view runs on PyTorch, and the server cannot spare the memory to load it. "
            "The host can raise TOKENTRAIL_MEMORY_MB."
        ) from None


def _import_torch() -> bool:
    limit_torch_threads()
    return True
