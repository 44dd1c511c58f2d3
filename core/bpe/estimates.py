"""What can be told about a long text from slices of it."""

from math import log2

from .alphabet import Unit, alphabet_of, cut

SLICE = 4000  # characters
SLICES = 32


def even_sample(text: str, every: int = 1) -> str:
    """A short text whole; of a long one, slices from all over it (or every n-th of them)."""
    stride = max(len(text) // SLICES, SLICE) * every
    return "".join(text[at : at + SLICE] for at in range(0, len(text), stride))


def training_bytes(text: str, unit: Unit) -> int:
    """The peak memory of training or encoding, which follows the symbols in distinct pieces.

    Those grow as a power of the text's length (Heaps' law): about 0.8 for English words, and
    nearly 1 for Chinese clauses. Two samples, one twice the other, give the power.
    """
    sample = even_sample(text)
    scale = len(text) / max(len(sample), 1)
    distinct, in_half = (_distinct_symbols(part, unit) for part in (sample, even_sample(text, 2)))
    power = min(log2(distinct / in_half) + 0.05, 1)
    pieces = cut(sample, unit)
    scanning = (2 * len(pieces.data) + 16 * len(pieces.order)) * scale
    return int(8e6 + scanning + (36 if unit == "byte" else 56) * distinct * scale**power)


def _distinct_symbols(text: str, unit: Unit) -> int:
    pieces = cut(text, unit)
    return max(len(alphabet_of(pieces, unit).symbols(pieces).ids), 1)
