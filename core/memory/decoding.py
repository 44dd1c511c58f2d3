"""What counting n-grams and searching need at their peak, and about how long they take."""

from ..decoding.optimum import BATCH

_WAITING_NODE = 24  # bytes: its upper bound, parent, token and log-probability
_SCORES_A_SECOND = 1e8
_NEURAL_CALL = 0.02  # seconds for one prefix of a small pretrained model


def ngram_bytes(tokens: int, order: int) -> int:
    """A bound that is reached only if most n-grams are distinct."""
    return tokens * (24 + 24 * order)


def ngram_seconds(tokens: int, order: int) -> float:
    return 2e-7 * tokens * order


def search_bytes(vocabulary_size: int, prefixes: int) -> int:
    """For a search that scores so many prefixes at once: their rows, totals and ranking."""
    return 32 * vocabulary_size * prefixes


def optimum_bytes(vocabulary_size: int, budget: int) -> int:
    """At worst every child of a batch waits, and is copied while the frontier is cut down."""
    return (16 + 3 * _WAITING_NODE) * vocabulary_size * min(BATCH, budget) + 1000 * budget


def search_seconds(vocabulary_size: int, calls: int, *, is_neural: bool) -> float:
    """A call is one prefix scored. A neural model's cost grows roughly with its vocabulary."""
    network = _NEURAL_CALL * vocabulary_size / 50_000 if is_neural else 0.0
    return calls * (network + vocabulary_size / _SCORES_A_SECOND)
