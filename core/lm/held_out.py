"""Setting a tenth of a text aside, so that a model can be judged on what it never saw."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Longs
from ..corpus.stream import TokenStream
from ..errors import UserError

FEWEST_TOKENS = 100
STRETCHES = 10  # spread through the text, since its end may be unlike the rest
STRETCH_TOKENS = (100, 3000)  # a short text has fewer stretches; a long one keeps under a tenth


@dataclass(frozen=True, eq=False)
class Split:
    training: TokenStream
    held_out: TokenStream


def hold_out(stream: TokenStream) -> Split:
    """Cut between sentences, except where a sentence is too long to go either way whole."""
    size = len(stream.ids)
    if size < FEWEST_TOKENS:
        raise UserError(
            "The corpus has only {count} tokens, too few to learn from and to test on. "
            "Choose one of {fewest} tokens or more, or lower the number of merges.",
            count=size,
            fewest=FEWEST_TOKENS,
        )
    shortest, longest = STRETCH_TOKENS
    stretches = min(max(size // 10 // shortest, 1), STRETCHES)
    length = min(size // 10 // stretches, longest)
    ends = np.arange(1, stretches + 1) * size // stretches
    cuts = _snap(np.stack([ends - length, ends], axis=1).ravel(), stream.bounds, length // 3)
    bounds = np.union1d(stream.bounds, cuts)
    is_held = cuts.searchsorted(bounds[:-1], side="right") % 2 == 1
    return Split(_select(stream, bounds, ~is_held), _select(stream, bounds, is_held))


def _snap(cuts: Longs, bounds: Longs, reach: int) -> Longs:
    """Move each cut to the next sentence bound, if that is within reach."""
    following = bounds[bounds.searchsorted(cuts)]
    return np.where(following - cuts <= reach, following, cuts)


def _select(stream: TokenStream, bounds: Longs, chosen: Bools) -> TokenStream:
    lengths = np.diff(bounds)
    ids = stream.ids[np.repeat(chosen, lengths)]
    return TokenStream(stream.vocabulary, ids, np.concatenate([[0], lengths[chosen].cumsum()]))
