"""Setting text aside, so that a model can be judged on what it never saw."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Longs
from ..bpe import Tokenizer
from ..corpus.stream import TokenStream
from ..errors import UserError

FEWEST_TOKENS = 100
STRETCHES = 10  # spread through the text, since its end may be unlike the rest
SHORTEST_STRETCH = 400  # bytes; a short text has fewer stretches


@dataclass(frozen=True, eq=False)
class Part:
    stream: TokenStream
    characters: int


@dataclass(frozen=True, eq=False)
class Split:
    training: TokenStream
    training_sample: Part  # a little of `training`, to set beside `validation`
    validation: Part  # watched during training: it picks the weights that are kept
    test: Part  # read once, for the final score


def hold_out(stream: TokenStream, tokenizer: Tokenizer) -> Split:
    """A tenth of the text for the test and a twentieth for validation; less of a long text.

    Places are counted in bytes, so that two vocabularies set the same sentences aside.
    """
    if len(stream.ids) < FEWEST_TOKENS:
        raise UserError(
            "The corpus has only {count} {count:token|tokens}, too few to learn from and to test "
            "on. Choose one of {fewest} tokens or more, or lower the number of merges.",
            count=len(stream.ids),
            fewest=FEWEST_TOKENS,
        )
    sizes = np.array([len(tokenizer.spell(token)) for token in range(tokenizer.vocabulary_size)])
    rest, test = _set_aside(stream, sizes, share=0.1, most=120_000)
    training, validation = _set_aside(rest, sizes, share=0.05, most=24_000)
    _, sample = _set_aside(training, sizes, share=0.05, most=12_000)
    parts = (Part(it, len(tokenizer.decode(it.ids.tolist()))) for it in (sample, validation, test))
    return Split(training, *parts)


def _set_aside(
    stream: TokenStream, sizes: Longs, *, share: float, most: int
) -> tuple[TokenStream, TokenStream]:
    """The text without some evenly spaced stretches, and those stretches.

    It cuts between sentences, except where a sentence is too long to go either way whole.
    """
    offsets = np.append(0, sizes[stream.ids].cumsum())  # in bytes, of each token
    wanted = min(int(offsets[-1] * share), most)
    stretches = min(max(wanted // SHORTEST_STRETCH, 1), STRETCHES)
    length = max(wanted // stretches, 1)
    ends = np.arange(1, stretches + 1) * offsets[-1] // stretches
    places = np.stack([ends - length, ends], axis=1).ravel()
    places = _snap(places, offsets[stream.bounds], length // 3)
    cuts = offsets.searchsorted(places, side="right") - 1
    bounds = np.union1d(stream.bounds, cuts)
    is_held = cuts.searchsorted(bounds[:-1], side="right") % 2 == 1
    return _select(stream, bounds, ~is_held), _select(stream, bounds, is_held)


def _snap(places: Longs, bounds: Longs, reach: int) -> Longs:
    """Move each place to the next sentence bound, if that is within reach."""
    following = bounds[bounds.searchsorted(places)]
    return np.where(following - places <= reach, following, places)


def _select(stream: TokenStream, bounds: Longs, chosen: Bools) -> TokenStream:
    lengths = np.diff(bounds)
    ids = stream.ids[np.repeat(chosen, lengths)]
    return TokenStream(stream.vocabulary, ids, np.concatenate([[0], lengths[chosen].cumsum()]))
