"""The default run against the n-grams on each book, and against nanoGPT's CPU recipe.

That recipe is tuned for tinyshakespeare, so it runs on that book alone.
"""

import math
import time
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from benchmarks.harness import Report, timed
from core.lm import train_language_model
from core.lm.held_out import hold_out
from core.lm.transformer.model import TransformerModel

BOOKS = ("grimm", "shakespeare", "austen", "luxun", "xiyouji")

# nanoGPT's published settings for a CPU, on characters. Its 2,000 steps become a time limit.
LAYERS, HEADS, WIDTH, CONTEXT, BATCH = 4, 4, 128, 64, 12
WARM_UP, RATE, WEIGHT_DECAY = 100, 1e-3, 0.1
TIMES_AS_LONG = 10
CHECKS = 10  # of the validation text, which picks its weights too; the clock stops meanwhile


def run(report: Report) -> None:
    report.section("Transformer: the default run, in bits per character on the test text")
    train_language_model(report.text("grimm", 0.01), steps=2)  # compiles BPE and word2vec
    books = [report.book] if report.book else ["shakespeare"] if report.quick else BOOKS
    runs = {}
    for book in books:
        text = report.text(book, 0.03 if report.quick else None)
        seconds, model = runs[book] = timed(partial(_scored_run, text))
        report.row(
            corpus=book,
            steps=model.recipe.steps,
            seconds=seconds,
            transformer=f"{model.bits_per_character:.3f}",
            best_ngram=f"{min(model.ngram_bits_per_character.values()):.3f}",
        )
    if "shakespeare" in runs:
        _beside_nanogpt(report, *runs["shakespeare"])


def _scored_run(text: str) -> TransformerModel:
    """All that a visitor waits for: BPE, word2vec, training with its checks, and the test."""
    model = train_language_model(text)
    _ = model.bits_per_character
    return model


def _beside_nanogpt(report: Report, seconds: float, model: TransformerModel) -> None:
    """It reads the same training text as ours, and is picked and scored on the same texts."""
    report.section("Transformer: beside nanoGPT's CPU recipe, on tinyshakespeare")
    split = hold_out(model.stream, model.tokenizer)
    streams = split.training, split.validation.stream, split.test.stream
    texts = [model.decode(stream.ids.tolist()) for stream in streams]
    letters, ids = np.unique(list("".join(texts)), return_inverse=True)
    parts = torch.from_numpy(ids).split([len(text) for text in texts])
    bits = f"{model.bits_per_character:.3f}"
    report.row(recipe="ours", steps=model.recipe.steps, seconds=seconds, bits_per_character=bits)

    budget = seconds if report.quick else TIMES_AS_LONG * seconds
    steps, took, theirs = _train_nanogpt(len(letters), budget, *parts)
    report.row(recipe="nanoGPT's", steps=steps, seconds=took, bits_per_character=f"{theirs:.3f}")


class _NanoGPT(nn.Module):
    """GPT-2's design with no biases and no dropout: learned positions, GELU, a tied output."""

    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.tokens, self.places = (
            nn.Embedding(vocabulary_size, WIDTH),
            nn.Embedding(CONTEXT, WIDTH),
        )
        layer = nn.TransformerEncoderLayer(
            WIDTH, HEADS, 4 * WIDTH, 0.0, "gelu", batch_first=True, norm_first=True, bias=False
        )
        norm = nn.LayerNorm(WIDTH, bias=False)
        self.blocks = nn.TransformerEncoder(layer, LAYERS, norm, enable_nested_tensor=False)
        self.mask = nn.Transformer.generate_square_subsequent_mask(CONTEXT)
        for name, weight in self.named_parameters():
            if weight.ndim == 2:
                is_residual = name.endswith(("out_proj.weight", "linear2.weight"))
                nn.init.normal_(weight, std=0.02 / (2 * LAYERS) ** (0.5 * is_residual))

    def forward(self, windows: Tensor) -> Tensor:
        """(batch, CONTEXT + 1) ids -> (batch, CONTEXT): the nats of each but the first."""
        x = self.tokens(windows[:, :-1]) + self.places.weight
        logits = self.blocks(x, self.mask, is_causal=True) @ self.tokens.weight.T
        nats = functional.cross_entropy(
            logits.flatten(0, 1), windows[:, 1:].flatten(), reduction="none"
        )
        return nats.view(-1, CONTEXT)


def _train_nanogpt(
    vocabulary_size: int, budget: float, training: Tensor, validation: Tensor, test: Tensor
) -> tuple[int, float, float]:
    """The steps and seconds of training, and test bits per character at the best check."""
    torch.manual_seed(0)
    network, windows = _NanoGPT(vocabulary_size), training.unfold(0, CONTEXT + 1, 1)
    groups = [
        {"params": [w for w in network.parameters() if w.ndim == dims], "weight_decay": decay}
        for dims, decay in ((2, WEIGHT_DECAY), (1, 0.0))
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    step, seconds, checks, best, kept = 0, 0.0, 0, math.inf, {}
    while seconds < budget:
        step, began = step + 1, time.perf_counter()
        for group in optimizer.param_groups:
            group["lr"] = _rate(step, seconds / budget)
        network(windows[torch.randint(len(windows), (BATCH,))]).mean().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        seconds += time.perf_counter() - began
        if (due := int(CHECKS * seconds / budget)) > checks:
            checks, bits = due, _bits(network, validation)
            if bits < best:
                best, kept = bits, {name: it.clone() for name, it in network.state_dict().items()}
    network.load_state_dict(kept)
    return step, seconds, _bits(network, test)


@torch.no_grad()
def _bits(network: _NanoGPT, ids: Tensor) -> float:
    """As ours is scored: windows overlap by half, and the second half of each counts."""
    windows = ids.unfold(0, CONTEXT + 1, CONTEXT // 2)
    nats = torch.cat([network(batch)[:, CONTEXT // 2 :] for batch in windows.split(64)])
    return nats.mean().item() / math.log(2)


def _rate(step: int, time_spent: float) -> float:
    """A straight warm-up, and half a cosine down to a tenth as the time runs out."""
    return RATE * min(step / WARM_UP, 0.55 + 0.45 * math.cos(math.pi * time_spent))
