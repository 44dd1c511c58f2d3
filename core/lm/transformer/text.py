"""The transformer as a model of text, over the corpus's own BPE tokens.

As for the n-gram, one id past the tokenizer's marks the end of a sentence. It also opens
every prompt, so a prompt is read as the start of a sentence.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch

from ...arrays import Floats, Ids
from ...bpe import Tokenizer
from ...corpus.stream import TokenStream
from ...decoding import sample
from ...progress import OnProgress, keep_going
from .. import END_LABEL
from ..held_out import hold_out
from ..prompt_tokens import encode_prompt, unknown_characters
from ..row_cache import Prefix, RowCache
from .network import Transformer
from .settings import Recipe, Shape
from .training import SCORING_TOKENS, Run, start, train

ROW_BYTES = 4_000_000
SAMPLE_TOKENS = 26
SAMPLE_TEMPERATURE = 0.7


class _Endless:
    """A network as a LanguageModel that writes on past the end of a sentence."""

    end_id: int | None = None

    def __init__(self, network: Transformer) -> None:
        self.network = network
        self._start = len(network.embedding) - 1
        self._rows = RowCache(len(network.embedding), network.shape.context, ROW_BYTES)

    def log_probs(self, prefixes: Sequence[Sequence[int]]) -> Floats:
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
        return list(self.network.logits(last).log_softmax(-1).numpy())


class TransformerModel(_Endless):
    """A run's best weights, as a TextModel."""

    def __init__(self, run: Run, tokenizer: Tokenizer) -> None:
        super().__init__(run.best)
        self.run = run
        self.tokenizer = tokenizer
        self.end_id = self._start
        self.vocabulary_size = self._start + 1
        self.stopped = run.stopped
        self.parameter_count = sum(weight.numel() for weight in run.best.parameters())
        self.nbytes = 4 * 4 * self.parameter_count + ROW_BYTES  # best, last and two moments

    def encode(self, text: str) -> list[int]:
        return encode_prompt(self.tokenizer, text)

    def decode(self, ids: Sequence[int]) -> str:
        return _spell(self.tokenizer, ids)

    def label(self, token: int) -> str:
        return END_LABEL if token == self.end_id else self.tokenizer.labels[token]

    def unknown(self, text: str) -> list[str]:
        return unknown_characters(self.tokenizer, text)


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
    """
    split = hold_out(stream)
    training, held_out = between_ends(split.training), between_ends(split.held_out)
    run = resume or start(training, len(stream.vocabulary) + 1, shape, recipe.seed)
    write = partial(_write, tokenizer, recipe.seed)
    run = train(run, training, held_out, recipe, write=write, on_progress=on_progress)
    return TransformerModel(run, tokenizer)


def between_ends(stream: TokenStream) -> Ids:
    """The stream's ids, with the end token before, between and after its sentences."""
    return np.insert(stream.ids, stream.bounds, len(stream.vocabulary))


def _write(tokenizer: Tokenizer, seed: int, network: Transformer) -> str:
    drawn = sample(_Endless(network), [], SAMPLE_TOKENS, temperature=SAMPLE_TEMPERATURE, seed=seed)
    return _spell(tokenizer, drawn.path.tokens)


def _spell(tokenizer: Tokenizer, ids: Sequence[int]) -> str:
    return tokenizer.decode([token for token in ids if token != tokenizer.vocabulary_size])
