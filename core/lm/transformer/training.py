"""The training loop: draw windows of text, predict each next token, descend, keep the best."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ...arrays import Ids
from ...progress import OnProgress, Progress, keep_going
from ...torch_threads import limit_torch_threads
from .network import Transformer
from .optimizer import Moments, descend
from .record import Check, best_check
from .settings import Recipe, Shape

CHECK_TOKENS = 3072  # of each text, at each check
SCORING_TOKENS = 1024  # in one forward pass that needs no gradient


@dataclass(frozen=True, eq=False)
class Run:
    """A trained network, and all that is needed to go on exactly where training ended."""

    best: Transformer  # at the check with the lowest held-out loss
    checks: tuple[Check, ...]
    step: int
    last: Transformer
    moments: Moments
    random_state: Tensor
    stopped: bool = False


def start(training: Ids, vocabulary_size: int, shape: Shape, seed: int) -> Run:
    """An untrained network that already knows how frequent each token is."""
    limit_torch_threads()
    generator = torch.Generator().manual_seed(seed)
    network = Transformer(shape, vocabulary_size, generator)
    log_counts = np.log1p(np.bincount(training, minlength=vocabulary_size))
    network.output_bias.data.copy_(torch.from_numpy(log_counts - log_counts.mean()))
    return Run(network, (), 0, network, Moments.zeros(network), generator.get_state())


def train(
    run: Run,
    training: Ids,
    held_out: Ids,
    recipe: Recipe,
    *,
    write: Callable[[Transformer], str] = lambda network: "",
    on_progress: OnProgress = keep_going,
) -> Run:
    """Take a run on to the recipe's last step. Stopping and going on changes no weight."""
    network, moments = deepcopy(run.last), deepcopy(run.moments)  # others may be reading `run`
    generator = torch.Generator().set_state(run.random_state)
    best, checks, step = run.best, run.checks, run.step

    def check() -> Check:
        losses = sampled_loss(network, training), sampled_loss(network, held_out)
        return Check(step, *losses, write(network))

    checks = checks or (check(),)
    while step < recipe.total_steps:
        loss = network.loss(draw_windows(training, network.shape.context, recipe.batch, generator))
        loss.backward()
        descend(network, moments, recipe, step)
        step += 1
        if recipe.is_check(step):
            checks += (check(),)
            if best_check(checks).step == step:
                best = deepcopy(network)
        if on_progress(Progress(step / recipe.total_steps, loss.item(), checks)):
            break
    stopped = step < recipe.total_steps
    return Run(best, checks, step, network, moments, generator.get_state(), stopped)


def draw_windows(ids: Ids, context: int, count: int, generator: torch.Generator) -> Tensor:
    """(count, context + 1) tokens from random places: the inputs, and one more as a target."""
    windows = _all_windows(ids, context)
    return windows[torch.randint(len(windows), (count,), generator=generator)].long()


def sampled_loss(network: Transformer, ids: Ids) -> float:
    """Nats per token on evenly spaced windows, the same ones every time."""
    windows = _all_windows(ids, network.shape.context)
    length = windows.shape[1] - 1
    chosen = windows[:: max(length, len(windows) * length // CHECK_TOKENS)]
    return _nats(network, chosen) / (len(chosen) * length)


def total_nats(network: Transformer, ids: Ids) -> float:
    """The cost of every token but the first, each counted once, read one window at a time."""
    context = network.shape.context
    whole = (len(ids) - 1) // context * context
    parts = [part for part in (ids[: whole + 1], ids[whole:]) if len(part) > 1]
    return sum(_nats(network, _all_windows(part, context)[::context]) for part in parts)


def _all_windows(ids: Ids, context: int) -> Tensor:
    """A view, not a copy. A text shorter than the context is one short window."""
    return torch.from_numpy(ids).unfold(0, min(context + 1, len(ids)), 1)


@torch.no_grad()
def _nats(network: Transformer, windows: Tensor) -> float:
    batches = windows.split(max(1, SCORING_TOKENS // windows.shape[1]))
    return sum(network.loss(batch.long()).item() * batch[:, 1:].numel() for batch in batches)
