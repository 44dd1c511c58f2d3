"""What can be chosen about a training run, and defaults that follow the corpus."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..corpus.stream import TokenStream
from ..errors import UserError

METHODS = ("cbow", "skipgram", "fasttext")
METHOD_NAMES = dict(zip(METHODS, ("CBOW", "Skip-gram", "fastText"), strict=True))
RANGES = {
    "dim": (2, 1024),
    "window": (1, 50),
    "negatives": (1, 50),
    "min_count": (1, 1_000_000),
    "epochs": (1, 10_000),
    "seed": (0, 2**64),
    "shortest": (1, 12),
    "longest": (1, 12),
}
# A corpus is read again and again, up to about this many words. Skip-gram and fastText make
# several predictions for each word where CBOW makes one, so they read fewer words, and draw
# fewer noise words for each prediction.
WORDS_TO_READ = {"cbow": 12_000_000, "skipgram": 6_000_000, "fasttext": 6_000_000}
FEWEST_EPOCHS = 3
MOST_EPOCHS = 30
FEW_SENTENCES = 5_000  # words


@dataclass(frozen=True)
class Options:
    method: str = "cbow"
    dim: int = 128
    window: int = 3
    negatives: int = 30
    min_count: int = 5
    epochs: int = 5
    seed: int = 0
    shortest: int = 3  # fastText's n-gram lengths, in characters
    longest: int = 6
    subsample: float = 3e-3  # a word above this share of the text is often skipped

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise UserError(
                "There is no method “{method}”. Choose cbow, skipgram or fasttext.",
                method=self.method,
            )
        for name, (low, high) in RANGES.items():
            value = getattr(self, name)
            if not isinstance(value, int | np.integer) or not low <= value <= high:
                raise UserError(
                    "{name} is {value}. Choose a whole number from {low:,} to {high:,}.",
                    name=name,
                    value=value,
                    low=low,
                    high=high,
                )
        if self.shortest > self.longest:
            raise UserError("The shortest n-gram is longer than the longest. Swap the two lengths.")


def suited_options(stream: TokenStream, **chosen: Any) -> Options:
    """Options that suit this corpus's size and script, but for those chosen (and not None)."""
    words = max(len(stream.ids), 1)
    # The highest threshold that still leaves a map's worth of words.
    min_count = next((n for n in (5, 3, 2) if np.count_nonzero(stream.counts >= n) >= 500), 1)
    # A Chinese word is about two characters long, and each of them means something.
    shortest, longest = (1, 3) if _mostly_han(stream) else (3, 6)
    base = Options(method=chosen.get("method") or Options.method)
    epochs = max(WORDS_TO_READ[base.method] // words, FEWEST_EPOCHS)
    # More text can fill longer vectors: 48 numbers up to 50,000 words, and 128 from 230,000.
    dim = min(max(16 * round(words**0.5 / 64), 48), base.dim)
    suited = replace(
        base,
        dim=dim,
        negatives=min(dim // (4 if base.method == "cbow" else 12), base.negatives),
        min_count=min_count,
        epochs=min(epochs, MOST_EPOCHS if words >= FEW_SENTENCES else 300),
        shortest=shortest,
        longest=longest,
    )
    return replace(suited, **{name: value for name, value in chosen.items() if value is not None})


def _mostly_han(stream: TokenStream) -> bool:
    sample = stream.ids[:: len(stream.ids) // 500 + 1]
    han = sum(any("\u3400" <= c <= "\u9fff" for c in stream.vocabulary[i]) for i in sample)
    return 2 * han > len(sample)
