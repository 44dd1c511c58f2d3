"""The most memory, and roughly the time, that training a task's head takes."""

from collections.abc import Sequence

from ..tasks.evaluation import MOST_ENCODED_ROWS
from ..tasks.examples import Split
from ..tasks.features import MOST_COUNTED, MOST_ENCODED

_BASE_BYTES = 5_000_000
_PER_TEXT_BYTE = 45  # Chinese, which has two terms for every three bytes, is the worst case
_COPIES_OF_WEIGHTS = 12  # that Newton's method holds
_ENCODER_BYTES = 100_000_000  # one batch's activations


def split_bytes(texts: Sequence[str]) -> int:
    """A copy of each text in lower case, and a few small objects a row."""
    return 3 * sum(map(len, texts)) + 600 * len(texts)


def text_bytes(data: Split) -> int:
    return sum(len(text.encode()) for text in data.training.texts + data.held_out.texts)


def evaluation_bytes(data: Split, size: int, width: int | None) -> int:
    """For texts of `size` bytes, as dense vectors of `width` numbers or else as counts."""
    rows, scores = len(data.training) + len(data.held_out), len(data.training.classes) or 1
    weights = scores * (width or min(size // 2, MOST_COUNTED))
    dense = 4 * rows * (width or 0) + 6 * rows * scores
    return _BASE_BYTES + _PER_TEXT_BYTE * size + 8 * (_COPIES_OF_WEIGHTS * weights + dense)


def evaluation_seconds(data: Split, size: int) -> float:
    return size / 1e6 * (0.5 + 0.1 * len(data.training.classes))


def encoding_bytes(data: Split) -> int:
    return _ENCODER_BYTES + 8 * 4 * 384 * _encoded_rows(data)


def encoding_seconds(data: Split, size: int) -> float:
    tokens = min(size / 4 / (len(data.training) + len(data.held_out)), MOST_ENCODED)
    return _encoded_rows(data) * tokens / 3000


def table_vectors_bytes(size: int) -> int:
    return 4 * _BASE_BYTES + _PER_TEXT_BYTE * size


def table_vectors_seconds(size: int) -> float:
    return 3 + size / 1e6


def _encoded_rows(data: Split) -> int:
    return min(len(data.training), MOST_ENCODED_ROWS) + len(data.held_out)
