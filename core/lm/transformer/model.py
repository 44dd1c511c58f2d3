"""The transformer as a model of text, over the corpus's own BPE tokens.

As for the n-gram, one id past the tokenizer's marks the end of a sentence. It also opens
every prompt, so a prompt is read as the start of a sentence.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import cast

import torch

from ...arrays import Floats
from ...bpe import Tokenizer
from ...corpus.stream import TokenStream
from ...decoding import sample
from ...progress import OnProgress, Progress, keep_going
from ...torch_threads import limit_torch_threads
from ..held_out import Split, hold_out
from ..inside.recording import Anatomy
from ..labels import END_LABEL
from ..prompt_tokens import encode_prompt, token_spellings, unknown_characters
from ..row_cache import Prefix, RowCache
from .baselines import ngram_baselines
from .batches import Batches
from .network import Transformer
from .record import Check, best_check
from .scoring import SCORING_TOKENS, bits_per_character
from .settings import Recipe, Shape
from .storage import Stored, fingerprint
from .training import History, Run, train, untrained

ROW_BYTES = 4_000_000
SAMPLE_TOKENS = 26
SAMPLE_TEMPERATURE = 0.7


class _NextToken:
    """A network as a LanguageModel. With no `end_id` it writes on past the end of a sentence."""

    end_id: int | None = None

    def __init__(self, network: Transformer) -> None:
        self.network = network
        self._start = len(network.embedding) - 1
        self._rows = RowCache(len(network.embedding), network.shape.context, ROW_BYTES)

    def log_probs(self, prefixes: Sequence[Sequence[int]]) -> Floats:
        return torch.from_numpy(self.logits(prefixes)).log_softmax(-1).numpy()

    def logits(self, prefixes: Sequence[Sequence[int]]) -> Floats:
        return self._rows.rows([[self._start, *prefix] for prefix in prefixes], self._compute)

    @torch.inference_mode()
    def _compute(self, prefixes: list[Prefix]) -> list[Floats]:
        """So short a context is cheaper to read again than to keep keys and values for."""
        longest = max(map(len, prefixes))
        # Padding on the right is harmless: no position looks ahead.
        tokens = torch.tensor([prefix + (0,) * (longest - len(prefix)) for prefix in prefixes])
        batches = tokens.split(max(1, SCORING_TOKENS // longest))
        read = torch.cat([self.network.read(batch) for batch in batches])
        last = read[torch.arange(len(prefixes)), [len(prefix) - 1 for prefix in prefixes]]
        return list(self.network.logits(last).numpy())


class TransformerModel(_NextToken):
    """The weights that did best on the validation text, as a TextModel."""

    def __init__(
        self,
        history: History,
        recipe: Recipe,
        stream: TokenStream,
        tokenizer: Tokenizer,
        run: Run | None = None,
    ) -> None:
        super().__init__(history.best)
        self.checks, self._checkpoints = history.checks, history.checkpoints
        self.recipe, self.stream, self.tokenizer = recipe, stream, tokenizer
        self.run = run  # to go on training from; a model opened from a file has none
        self.end_id = self._start
        self.vocabulary_size = self._start + 1
        self.context = self.network.shape.context
        self.stopped = self.checks[-1].step < recipe.total_steps
        self.parameter_count = sum(weight.numel() for weight in self.network.parameters())
        # The best and the last weights, two moments, and the checkpoints in 16 bits.
        self.nbytes = (4 * 4 + 2 * len(self._checkpoints)) * self.parameter_count + ROW_BYTES

    def __repr__(self) -> str:
        return (
            f"TransformerModel({self.parameter_count:,} parameters, {self.checks[-1].step:,} "
            f"steps, {self.bits_per_character:.3f} bits per character)"
        )

    @cached_property
    def bits_per_character(self) -> float:
        """On the test text, which neither trained the weights nor picked them."""
        return bits_per_character(self.network, hold_out(self.stream, self.tokenizer).test)

    @cached_property
    def ngram_bits_per_character(self) -> dict[int, float]:
        """By order, of n-grams with the same training text and the same test text."""
        return ngram_baselines(self.stream, self.tokenizer).test

    @cached_property
    def spellings(self) -> list[bytes]:
        return token_spellings(self.tokenizer)

    def encode(self, text: str) -> list[int]:
        return encode_prompt(self.tokenizer, text)

    def decode(self, ids: Sequence[int]) -> str:
        return _spell(self.tokenizer, ids)

    def label(self, token: int) -> str:
        return END_LABEL if token == self.end_id else self.tokenizer.labels[token]

    def unknown(self, text: str) -> list[str]:
        return unknown_characters(self.tokenizer, text)

    def inputs(self, text: str) -> list[int]:
        return [self._start, *self.encode(text)]

    def anatomies(self) -> dict[int | None, Anatomy]:
        """At each checkpoint before the weights that are kept, and then at those."""
        shape, kept = self.network.shape, best_check(self.checks).step
        early = {step: weights for step, weights in self._checkpoints.items() if step < kept}
        networks = {step: Transformer.of(shape, early[step]) for step in sorted(early)}
        return {step: it.anatomy() for step, it in (networks | {kept: self.network}).items()}

    def stored(self) -> Stored:
        tokens, weights = fingerprint(self.stream), self.network.weights()
        shape = self.network.shape
        return Stored(tokens, shape, self.recipe, self.checks, weights, self._checkpoints)


def train_transformer(
    stream: TokenStream,
    tokenizer: Tokenizer,
    shape: Shape,
    recipe: Recipe,
    *,
    resume: Run | None = None,
    on_progress: OnProgress = keep_going,
) -> TransformerModel:
    """Train on all of `stream` but what `hold_out` sets aside.

    `resume` is an earlier run with the same settings, which was stopped or had fewer rounds.
    Each `Progress.snapshot` is the model as of the latest check, ready for use.
    """
    limit_torch_threads()
    split = hold_out(stream, tokenizer)
    measure = partial(_measure, split, tokenizer, recipe.seed)
    run = resume or untrained(split.training, shape, recipe, measure)
    so_far = TransformerModel(run.history, recipe, stream, tokenizer)

    def report(progress: Progress) -> bool | None:
        nonlocal so_far
        history = cast(History, progress.snapshot)
        if history.checks is not so_far.checks:
            so_far = TransformerModel(history, recipe, stream, tokenizer)
        return on_progress(replace(progress, snapshot=so_far))

    batches = Batches(split.training, shape.context, recipe.seed)
    run = train(run, batches, recipe, measure, on_progress=report)
    history = run.history
    if history.checks[-1].step < run.step:  # stopped between two checks
        history = history.after(measure(run.step, run.last), run.last)
    return TransformerModel(history, recipe, stream, tokenizer, run)


def open_stored(stored: Stored, stream: TokenStream, tokenizer: Tokenizer) -> TransformerModel:
    """`stream` is the one that the stored model learned from."""
    limit_torch_threads()
    network = Transformer.of(stored.shape, stored.weights)
    history = History(network, stored.checks, stored.checkpoints)
    return TransformerModel(history, stored.recipe, stream, tokenizer)


def _measure(
    split: Split, tokenizer: Tokenizer, seed: int, step: int, network: Transformer
) -> Check:
    drawn = sample(
        _NextToken(network), [], SAMPLE_TOKENS, temperature=SAMPLE_TEMPERATURE, seed=seed
    )
    return Check(
        step,
        bits_per_character(network, split.training_sample),
        bits_per_character(network, split.validation),
        _spell(tokenizer, drawn.path.tokens),
    )


def _spell(tokenizer: Tokenizer, ids: Sequence[int]) -> str:
    return tokenizer.decode([token for token in ids if token != tokenizer.vocabulary_size])
