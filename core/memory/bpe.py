"""The memory and time that BPE and other tokenizers need."""

from math import log2

from ..bpe.alphabet import Unit, alphabet_of, cut
from ..bpe.excerpts import even_sample
from ..bpe.judging import LONGEST_TEST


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


def training_seconds(text: str) -> float:
    """Chinese is the slowest, at about two million characters a second."""
    return len(text) / 2_000_000


def _distinct_symbols(text: str, unit: Unit) -> int:
    pieces = cut(text, unit)
    return max(len(alphabet_of(pieces, unit).symbols(pieces).ids), 1)


def foreign_bytes(file_size: int) -> int:
    """A loaded `tokenizers.Tokenizer`. A Unigram model's trie takes the most for its file."""
    return 30 * file_size


def scoring_bytes(corpus_size: int, test_size: int) -> int:
    """Parting a corpus and encoding the test text, both measured in characters."""
    return 20_000_000 + 4 * corpus_size + 40 * min(test_size, LONGEST_TEST)


def scoring_seconds(test_size: int) -> float:
    """`tokenizers` encodes about half a million characters a second."""
    return min(test_size, LONGEST_TEST) / 500_000
