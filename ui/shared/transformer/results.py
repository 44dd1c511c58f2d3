"""The small transformer and the pretrained models. Torch is imported only inside their jobs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, cast

from core import hub
from core.bpe import Tokenizer
from core.corpus.stream import TokenStream
from core.errors import Message, UserError
from core.lm.transformer import storage
from core.lm.transformer.record import Check
from core.lm.transformer.settings import (
    QUICK_STEPS,
    Recipe,
    Shape,
    Start,
    suited_steps,
    suited_width,
)
from core.memory.language_model import torch_bytes, training_bytes, training_seconds
from core.progress import OnProgress
from ui.frame.settings import PINNED, SEED
from ui.frame.workspace import Workspace
from ui.shared.tokenizer.results import token_stream, tokenizer
from ui.shared.transformer import saving
from ui.shared.transformer.saving import Saved
from ui.shared.transformer.settings import CONTEXT, LAYERS, QUICK, ROUNDS, START, STEPS, TIED, WIDTH

if TYPE_CHECKING:
    from core.lm.pretrained import CausalModel
    from core.lm.transformer.model import TransformerModel
    from core.lm.transformer.training import Run
    from ui.jobs.client import LiveView

_EARLIER = "earlier transformer"  # kept while training goes on from it


@dataclass(frozen=True, eq=False)
class _Earlier:
    model: TransformerModel
    made_from: str  # the corpus's digest


def shape(workspace: Workspace) -> Shape:
    width = int(workspace.chosen(WIDTH) or suited_width(workspace.corpus.text))
    return Shape(workspace.get(LAYERS), width, workspace.get(CONTEXT), workspace.get(TIED))


def recipe(workspace: Workspace) -> Recipe:
    usual = suited_steps(workspace.corpus.text)
    steps = workspace.chosen(STEPS) or (min(usual, QUICK_STEPS) if workspace.get(QUICK) else usual)
    start = cast(Start, workspace.get(START))
    return Recipe(steps, workspace.get(ROUNDS), start, workspace.get(SEED))


def transformer(
    workspace: Workspace, *, tied: bool | None = None, live: LiveView | None = None
) -> TransformerModel:
    """Trained as the Language model page says, unless `tied` overrides its switch."""
    stream, network = token_stream(workspace), shape(workspace)
    network = network if tied is None else replace(network, tied=tied)
    saved, training = _saved(workspace, network), _training(workspace, network)
    # The job's own result comes first, since training can go on from it.
    if saved is not None and workspace.finished(training) is None:
        if saved.file_hash or not saved.stored.is_unfinished:
            workspace.abandon(training)  # after a reload, the page runs before the tab has spoken
            _keep(workspace, saved)
            return workspace.job(
                partial(_open, saved.stored, stream, tokenizer(workspace)),
                label=Message("Opening the saved transformer"),
                memory=_memory(stream, network),
                same_as=(_open, saved.file_hash or training, stream),
            )
        _let_go(workspace, saved.stored.checks)  # the visitor has started this run again
    model = _trained(workspace, network, live)
    if saved is None or saved.stored.checks != model.checks:
        saved = Saved(model.stored(), workspace.corpus.digest)
    _keep(workspace, saved)
    return model


def more_training(workspace: Workspace, model: TransformerModel) -> Callable[[], None]:
    """A button's callback: finish a stopped run, or give a finished one another round.

    The rounds come from the model: the click may arrive twice, or with a change of the settings.
    """
    earlier = _Earlier(model, workspace.corpus.digest)

    def go_on() -> None:
        with suppress(UserError):  # with no room to keep it, training starts from step 0
            workspace.keep(_EARLIER, earlier)
        if not model.stopped:
            workspace.set(ROUNDS, model.recipe.rounds + 1)
            return
        workspace.start_again()
        _let_go(workspace, model.checks)

    return go_on


def pretrained(workspace: Workspace, code: str) -> CausalModel:
    """A downloaded language model of `hub.language_models()`; see `ui.shared.download`."""
    entry = hub.find(code)
    label = Message("Loading {name}", name=entry.name)
    return workspace.job(partial(_load_causal, entry), label=label, memory=entry.memory_bytes)


def loaded(workspace: Workspace, entry: hub.Entry) -> hub.Loaded:
    """A downloaded task model, under the same memory budget."""
    label = Message("Loading {name}", name=entry.name)
    return workspace.job(partial(hub.load, entry), label=label, memory=entry.memory_bytes)


def _training(workspace: Workspace, network: Shape) -> partial[TransformerModel]:
    stream = token_stream(workspace)
    return partial(_train, stream, tokenizer(workspace), network, recipe(workspace))


def _trained(workspace: Workspace, network: Shape, live: LiveView | None) -> TransformerModel:
    stream = token_stream(workspace)
    call, earlier = _training(workspace, network), _earlier_run(workspace, network)
    steps_left = recipe(workspace).total_steps - (earlier.step if earlier else 0)
    model = workspace.job(
        partial(call, resume=earlier),
        label=Message("Training the transformer"),
        memory=_memory(stream, network),
        seconds=training_seconds(len(stream.vocabulary) + 1, network, steps_left),
        lower=Message("the training steps, the rounds or the size of the transformer"),
        live=live,
        same_as=call,  # going on from an earlier run gives the weights of an unbroken one
    )
    if earlier is not None:
        workspace.keep(_EARLIER, None)
    return model


def _memory(stream: TokenStream, network: Shape) -> int:
    return torch_bytes() + training_bytes(len(stream.ids), len(stream.vocabulary) + 1, network)


def _saved(workspace: Workspace, network: Shape) -> Saved | None:
    """A kept transformer that learned from these tokens, with these settings."""
    stream = token_stream(workspace)
    wanted = network, recipe(workspace), _tokens(workspace, stream), len(stream.vocabulary) + 1
    for name in saving.CURRENT, saving.PINNED:
        if (saved := cast(Saved | None, workspace.kept(name))) is not None:
            it = saved.stored
            if (it.shape, it.recipe, it.tokens, len(it.weights["embedding"])) == wanted:
                return saved
    return None


def _keep(workspace: Workspace, saved: Saved) -> None:
    """Only the visitor's own runs are kept: not a card's, nor the other one of Tied weights."""
    if workspace.state.before_lesson is not None or saved.stored.shape != shape(workspace):
        return
    with suppress(UserError):  # a full server still shows the model
        workspace.keep(saving.PINNED if workspace.is_pinned_run else saving.CURRENT, saved)
    if not workspace.is_pinned_run and not workspace.values.get(PINNED):
        workspace.keep(saving.PINNED, None)


def _let_go(workspace: Workspace, checks: tuple[Check, ...]) -> None:
    """Of the kept transformer that has these checks."""
    for name in saving.CURRENT, saving.PINNED:
        if isinstance(saved := workspace.kept(name), Saved) and saved.stored.checks == checks:
            workspace.keep(name, None)


def _earlier_run(workspace: Workspace, network: Shape) -> Run | None:
    """A kept run that is the beginning of the one that the settings ask for."""
    if (earlier := cast(_Earlier | None, workspace.kept(_EARLIER))) is None:
        return None
    model, plan = earlier.model, recipe(workspace)
    if model.run is None or model.run.step >= plan.total_steps:
        return None
    same_text = _tokens(workspace, model.stream) == _tokens(workspace, token_stream(workspace))
    same_plan = replace(model.recipe, rounds=plan.rounds) == plan
    return model.run if same_text and same_plan and model.network.shape == network else None


def _tokens(workspace: Workspace, stream: TokenStream) -> str:
    return workspace.run(storage.fingerprint, stream)


def _train(
    stream: TokenStream,
    tokens: Tokenizer,
    network: Shape,
    plan: Recipe,
    *,
    resume: Run | None,
    on_progress: OnProgress,
) -> TransformerModel:
    from core.lm.transformer.model import train_transformer

    model = train_transformer(stream, tokens, network, plan, resume=resume, on_progress=on_progress)
    return _scored(model)


def _open(stored: storage.Stored, stream: TokenStream, tokens: Tokenizer) -> TransformerModel:
    from core.lm.transformer.model import open_stored

    return _scored(open_stored(stored, stream, tokens))


def _scored(model: TransformerModel) -> TransformerModel:
    """The test score is worked out on first use, and that should be in the job, not the page."""
    _ = model.bits_per_character
    return model


def _load_causal(entry: hub.Entry) -> CausalModel:
    model = hub.load(entry)  # first: it fails quickly if the model is missing
    from core.lm.pretrained import CausalModel

    return CausalModel(model)
