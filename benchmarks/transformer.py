"""Time to a given loss on the last tenth of tinyshakespeare, beside nanoGPT's CPU recipe."""

import math
import time
from dataclasses import replace
from functools import partial

import numpy as np
import torch

from benchmarks.harness import Report, timed
from core.arrays import Ids
from core.bpe import train_bpe
from core.lm.transformer.network import Transformer
from core.lm.transformer.settings import Recipe, Shape
from core.lm.transformer.training import draw_windows, start, total_nats, train
from core.torch_threads import limit_torch_threads

NANOGPT = Shape(layers=4, width=128, heads=4, context=64)
NANOGPT_STEPS, NANOGPT_BATCH, NANOGPT_WARM_UP, NANOGPT_RATE = 2000, 12, 100, 1e-3
CHECK_EVERY = 50  # steps, until the recipe first reaches GOAL; the clock stops meanwhile
GOAL = 1.88

# By goal in nats per character: merges, shape, recipe.
OURS = {
    GOAL: (1792, Shape(width=64, heads=2), Recipe(150, matrix_rate=0.03, embedding_rate=0.02)),
    1.60: (1024, Shape(), Recipe(1100)),
}


def run(report: Report) -> None:
    report.section("Transformer: nats per character on the last tenth of tinyshakespeare")
    limit_torch_threads()
    text = report.text("shakespeare", 0.03 if report.quick else None)
    cut = len(text) * 9 // 10
    _ours(text[:2000], text[:200], 10, Shape(), Recipe(2))  # compiles the tokenizer

    steps = 10 if report.quick else NANOGPT_STEPS
    whole, to_goal, loss = _nanogpt(text, cut, steps)
    report.row(recipe="nanoGPT's", loss=loss, seconds=whole, seconds_to_first_reach_goal=to_goal)
    for goal, (merges, shape, recipe) in OURS.items():
        recipe = replace(recipe, checks=1, steps=min(recipe.steps, steps))
        seconds, (network, ids) = timed(
            partial(_ours, text[:cut], text[cut:], merges, shape, recipe)
        )
        loss = total_nats(network, ids) / (len(text) - cut)
        speeds = {"times_sooner_than_whole_recipe": whole / seconds}
        report.row(goal=goal, loss=loss, reached=str(loss <= goal), seconds=seconds, **speeds)


def _ours(
    training: str, held_out: str, merges: int, shape: Shape, recipe: Recipe
) -> tuple[Transformer, Ids]:
    """From the text, so training the tokenizer counts. Bytes lose no character, not even spaces."""
    tokenizer = train_bpe(training, merges=merges, unit="byte")
    ids, held_ids = tokenizer.encode_array(training), tokenizer.encode_array(held_out)
    untrained = start(ids, tokenizer.vocabulary_size, shape, recipe.seed)
    return train(untrained, ids, held_ids, recipe).last, held_ids


def _nanogpt(text: str, cut: int, steps: int) -> tuple[float, float, float]:
    """Characters and AdamW on our network: seconds in all, seconds to GOAL, and the final loss."""
    letters, inverse = np.unique(list(text), return_inverse=True)
    training, held_out = np.split(inverse.astype(np.int32), [cut])
    generator = torch.Generator().manual_seed(0)
    network = Transformer(NANOGPT, len(letters), generator)
    groups = [
        {"params": [w for w in network.parameters() if w.ndim == dims], "weight_decay": decay}
        for dims, decay in ((2, 0.1), (1, 0.0))
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99))
    seconds, to_goal = 0.0, math.nan
    for step in range(1, steps + 1):
        began = time.perf_counter()
        for group in optimizer.param_groups:
            group["lr"] = _nanogpt_rate(step)
        network.loss(draw_windows(training, NANOGPT.context, NANOGPT_BATCH, generator)).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        seconds += time.perf_counter() - began
        due = step % CHECK_EVERY == 0 and math.isnan(to_goal)
        if due and total_nats(network, held_out) / len(held_out) <= GOAL:
            to_goal = seconds
    return seconds, to_goal, total_nats(network, held_out) / len(held_out)


def _nanogpt_rate(step: int) -> float:
    """A straight warm-up, then half a cosine down to a tenth."""
    if step <= NANOGPT_WARM_UP:
        return NANOGPT_RATE * step / NANOGPT_WARM_UP
    done = (step - NANOGPT_WARM_UP) / (NANOGPT_STEPS - NANOGPT_WARM_UP)
    return NANOGPT_RATE * (0.55 + 0.45 * math.cos(math.pi * done))
