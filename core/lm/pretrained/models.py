"""A causal language model and a translator, both as TextModel."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

import torch
from torch import Tensor, nn
from transformers import DynamicCache, EncoderDecoderCache
from transformers.pytorch_utils import Conv1D

from ...arrays import Floats
from ...bpe.foreign import foreign_label, foreign_spelling
from ...errors import UserError
from ...hub import CACHE_BYTES, Loaded
from ..inside.recording import Anatomy
from ..labels import END_LABEL
from ..row_cache import RowCache
from .states import PrefixStates

LONGEST_CONTEXT = 1024
LONGEST_SOURCE = 512


class _Pretrained(ABC):
    """The tokenizer and the two caches. A subclass says how one forward pass goes."""

    def __init__(self, loaded: Loaded, context: int, cache_bytes: int) -> None:
        self.model, self.tokenizer = loaded.model, loaded.tokenizer
        self.end_id: int | None = self.tokenizer.eos_token_id
        self.context = context
        self.vocabulary_size: int = self.model.config.vocab_size
        self._rows = RowCache(self.vocabulary_size, context, cache_bytes // 2)
        self._states = PrefixStates(cache_bytes // 2)
        self.nbytes = loaded.nbytes + cache_bytes

    def __repr__(self) -> str:
        kind, parameters = self.model.config.model_type, self.model.num_parameters()
        return f"{type(self).__name__}({kind}, {parameters:,} parameters)"

    def encode(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False, verbose=False))

    def decode(self, ids: Sequence[int]) -> str:
        spoken = [int(token) for token in ids if token != self.end_id]
        return str(self.tokenizer.decode(spoken, clean_up_tokenization_spaces=False))

    def label(self, token: int) -> str:
        if token == self.end_id:
            return END_LABEL
        return foreign_label(self.tokenizer.backend_tokenizer, int(token))

    def unknown(self, text: str) -> list[str]:
        encoding = self.tokenizer.backend_tokenizer.encode(text, add_special_tokens=False)
        spans = zip(encoding.ids, encoding.offsets, strict=True)
        unknown_id = self.tokenizer.unk_token_id
        return list(dict.fromkeys(text[a:b] for token, (a, b) in spans if token == unknown_id))

    def log_probs(self, prefixes: Sequence[Sequence[int]]) -> Floats:
        return torch.from_numpy(self.logits(prefixes)).log_softmax(-1).numpy()

    @abstractmethod
    def logits(self, prefixes: Sequence[Sequence[int]]) -> Floats:
        """The network's raw scores for the token after each prefix."""

    def _rows_after(self, prefixes: Sequence[Sequence[int]]) -> Floats:
        return self._rows.rows(prefixes, partial(self._states.rows, self._forward))

    @abstractmethod
    def _forward(self, tokens: Tensor, past: Tensor | None, mask: Tensor) -> tuple[Tensor, Tensor]:
        """See `states.Forward`."""


class CausalModel(_Pretrained):
    """GPT-2, Llama and their kin."""

    def __init__(self, loaded: Loaded) -> None:
        positions = getattr(loaded.model.config, "max_position_embeddings", LONGEST_CONTEXT)
        super().__init__(loaded, min(positions, LONGEST_CONTEXT), CACHE_BYTES)
        start = self.tokenizer.bos_token_id
        self._start = [self.tokenizer.eos_token_id if start is None else start]
        for layer in self.model.modules():
            if type(layer) is Conv1D:  # GPT-2's linear layer, which stores Wᵀ
                _store_by_columns(layer.weight)
                layer.forward = partial(_weight_first, layer.weight.T, layer.bias)
            elif type(layer) is nn.Linear:
                layer.forward = partial(_weight_first, layer.weight, layer.bias)  # type: ignore[method-assign]

    @cached_property
    def spellings(self) -> list[bytes]:
        backend, tokens = self.tokenizer.backend_tokenizer, range(self.vocabulary_size)
        return [b"" if it == self.end_id else foreign_spelling(backend, it) for it in tokens]

    def logits(self, prefixes: Sequence[Sequence[int]]) -> Floats:
        """An empty prefix is the start of a text."""
        started = [prefix if len(prefix) else self._start for prefix in prefixes]
        return self._rows_after(started)

    def inputs(self, text: str) -> list[int]:
        return self.encode(text)

    def anatomies(self) -> dict[int | None, Anatomy]:
        """Only the finished weights are published."""
        body, config = self.model.base_model, self.model.config
        norms = [part for part in body.modules() if type(part).__name__.endswith("Norm")]
        rotary = getattr(body, "rotary_emb", None)
        hidden_width = getattr(config, "intermediate_size", getattr(config, "n_inner", None))
        anatomy = Anatomy(
            forward=lambda tokens: self.model(tokens, use_cache=False).logits,
            embedding=self.model.get_input_embeddings().weight,
            norms=norms,
            output=lambda vectors: self.model.get_output_embeddings()(norms[-1](vectors)),
            hidden_width=hidden_width or 4 * config.hidden_size,
            rotary_angles=None if rotary is None else rotary.inv_freq,
        )
        return {None: anatomy}

    def _forward(self, tokens: Tensor, past: Tensor | None, mask: Tensor) -> tuple[Tensor, Tensor]:
        new, cache = tokens.shape[1], _as_cache(past)
        output = self.model(
            tokens,
            cache=cache,
            attention_mask=mask,
            position_ids=mask.cumsum(1)[:, -new:] - 1,
            use_cache=True,
            logits_to_keep=1,
        )
        return output.logits[:, -1], _newest_states(cache, new)


class Translator(_Pretrained):
    """An encoder-decoder, given its source. Prefixes are of the output, and may be empty."""

    def __init__(self, loaded: Loaded, source: str) -> None:
        super().__init__(loaded, LONGEST_CONTEXT, CACHE_BYTES // 4)
        self.source_ids: list[int] = self.tokenizer.encode(source, verbose=False)
        if len(self.source_ids) > LONGEST_SOURCE:
            raise UserError(
                "The text to translate has {count:,} tokens. Shorten it to {most} or fewer.",
                count=len(self.source_ids),
                most=LONGEST_SOURCE,
            )
        self._start: int = self.model.config.decoder_start_token_id
        # The source is read once: its vectors, and the keys and values that the decoder attends to.
        with torch.inference_mode():
            first = self.model(
                torch.tensor([self.source_ids]),
                decoder_input_ids=torch.tensor([[self._start]]),
                use_cache=True,
            )
        self.source_vectors: Tensor = first.encoder_last_hidden_state  # (1, source, width)
        across = first.cache.cross_attention_cache
        self._source_states = _newest_states(across, len(self.source_ids))

    def logits(self, prefixes: Sequence[Sequence[int]]) -> Floats:
        return self._rows_after([[self._start, *prefix] for prefix in prefixes])

    def _forward(self, tokens: Tensor, past: Tensor | None, mask: Tensor) -> tuple[Tensor, Tensor]:
        batch, new = tokens.shape
        own, across = (
            _as_cache(past),
            _as_cache(self._source_states.expand(-1, -1, batch, -1, -1, -1)),
        )
        output = self.model(
            encoder_outputs=(self.source_vectors.expand(batch, -1, -1),),
            decoder_input_ids=tokens,
            decoder_attention_mask=mask,
            cache=EncoderDecoderCache(own, across),
            use_cache=True,
        )
        return output.logits[:, -1], _newest_states(own, new)


def _as_cache(states: Tensor | None) -> Any:
    return DynamicCache(None if states is None else [tuple(layer) for layer in states])


def _newest_states(cache: Any, count: int) -> Tensor:
    halves = [half[:, :, -count:] for layer in cache.layers for half in (layer.keys, layer.values)]
    return torch.stack(halves).view(-1, 2, *halves[0].shape)


def _store_by_columns(weight: Tensor) -> None:
    """The same matrix in the same memory, laid out as its transpose."""
    columns = weight.data.T.contiguous()
    weight.data = weight.data.as_strided(columns.shape, columns.stride()).copy_(columns).T


def _weight_first(weight: Tensor, bias: Tensor | None, x: Tensor) -> Tensor:
    """x·Wᵀ computed as (W·xᵀ)ᵀ.

    With a handful of rows the cost is all in reading W, and in this order the BLAS streams it
    instead of first repacking it.
    """
    rows = (weight @ x.reshape(-1, x.shape[-1]).T).T.contiguous()
    return (rows if bias is None else rows + bias).view(*x.shape[:-1], -1)
