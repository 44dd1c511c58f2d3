"""The small transformer and the pretrained models. Torch is imported only inside their jobs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, cast

from core import hub
from core.bpe import Tokenizer
from core.corpus.stream import TokenStream
from core.errors import Message
from core.lm.transformer.settings import NGRAM_ORDERS, Recipe, Shape, peak_bytes
from core.memory.decoding import ngram_bytes
from core.progress import OnProgress
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.jobs.keys import key_of
from ui.shared.tokenizer.results import token_stream, tokenizer
from ui.shared.transformer.settings import CONTEXT, LAYERS, ROUNDS, STEPS, TIED, WIDTH

if TYPE_CHECKING:
    from core.lm.pretrained import CausalModel
    from core.lm.transformer.findings import Contest, RowGradients
    from core.lm.transformer.text import TransformerModel
    from core.lm.transformer.training import Run
    from ui.jobs.client import LiveView

HEAD_SIZE = 32
LONGEST_SILENCE = 50  # steps between two points of the live curve


def shape(workspace: Workspace) -> Shape:
    width = int(workspace.get(WIDTH))
    return Shape(
        layers=workspace.get(LAYERS),
        width=width,
        heads=width // HEAD_SIZE,
        context=workspace.get(CONTEXT),
        tied=workspace.get(TIED),
    )


def recipe(workspace: Workspace) -> Recipe:
    steps = workspace.get(STEPS)
    checks = max(Recipe.checks, steps // LONGEST_SILENCE)
    return Recipe(steps, workspace.get(ROUNDS), checks=checks, seed=workspace.get(SEED))


def transformer(
    workspace: Workspace, *, tied: bool | None = None, live: LiveView | None = None
) -> TransformerModel:
    """Trained as the Language model page says, unless `tied` overrides its switch."""
    stream, plan, network = token_stream(workspace), recipe(workspace), shape(workspace)
    network = network if tied is None else replace(network, tied=tied)
    call = partial(_train, stream, tokenizer(workspace), network, plan)
    earlier = _earlier_run(workspace, network)
    # Going on from an earlier run gives the weights of an unbroken one, so it has the same key.
    model = workspace.job(
        partial(call, resume=earlier),
        same_as=call,
        memory=peak_bytes(len(stream.ids), len(stream.vocabulary) + 1, network, plan),
        label=Message("Training the transformer"),
        live=live,
    )
    if earlier is not None:
        workspace.keep("transformer", None)
    return model


def more_training(workspace: Workspace, model: TransformerModel) -> Callable[[], None]:
    """A button's callback: finish a stopped run, or give a finished one another round.

    The settings are read now. The click may arrive twice, or together with a change to them.
    """
    lineage, rounds = _lineage(workspace, model.network.shape), workspace.get(ROUNDS)

    def go_on() -> None:
        workspace.keep("transformer", (lineage, model))
        if model.stopped:
            workspace.start_again()
        else:
            workspace.set(ROUNDS, rounds + 1)

    return go_on


def row_gradients(workspace: Workspace, model: TransformerModel) -> RowGradients:
    from core.lm.transformer import findings

    return workspace.run(findings.row_gradients, model, token_stream(workspace), recipe(workspace))


def contest(workspace: Workspace) -> Contest:
    model, stream = transformer(workspace), token_stream(workspace)
    from core.lm.transformer import findings

    return workspace.job(
        partial(findings.against_ngrams, model, stream),
        label=Message("Testing both on held-out text"),
        memory=ngram_bytes(len(stream.ids), max(NGRAM_ORDERS)),
    )


def pretrained(workspace: Workspace, code: str) -> CausalModel:
    """A downloaded language model of `hub.language_models()`; see `ui.views.download`."""
    entry = hub.find(code)
    label = Message("Loading {name}", name=entry.name)
    return workspace.job(partial(_load_causal, entry), label=label, memory=entry.memory_bytes)


def loaded(workspace: Workspace, entry: hub.Entry) -> hub.Loaded:
    """A downloaded task model, under the same memory budget."""
    label = Message("Loading {name}", name=entry.name)
    return workspace.job(partial(hub.load, entry), label=label, memory=entry.memory_bytes)


def _lineage(workspace: Workspace, network: Shape) -> str:
    """What two runs share if one is the beginning of the other."""
    return key_of((token_stream(workspace), network, replace(recipe(workspace), rounds=1)))


def _earlier_run(workspace: Workspace, network: Shape) -> Run | None:
    kept = cast("tuple[str, TransformerModel] | None", workspace.kept("transformer"))
    if kept is None or kept[0] != _lineage(workspace, network):
        return None
    return kept[1].run if kept[1].run.step < recipe(workspace).total_steps else None


def _train(
    stream: TokenStream,
    tokens: Tokenizer,
    network: Shape,
    plan: Recipe,
    *,
    resume: Run | None,
    on_progress: OnProgress,
) -> TransformerModel:
    from core.lm.transformer.text import train_transformer

    return train_transformer(stream, tokens, network, plan, resume=resume, on_progress=on_progress)


def _load_causal(entry: hub.Entry) -> CausalModel:
    model = hub.load(entry)  # first: it fails quickly if the model is missing
    from core.lm.pretrained import CausalModel

    return CausalModel(model)
