"""Slices from all over a long text, which stand for the whole of it."""

SLICE = 4000  # characters
SLICES = 32


def even_sample(text: str, every: int = 1, slices: int = SLICES) -> str:
    """A short text whole; of a long one, `slices` evenly spaced slices (or every n-th of them)."""
    stride = max(len(text) // slices, SLICE) * every
    return "".join(text[at : at + SLICE] for at in range(0, len(text), stride))
