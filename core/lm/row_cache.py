"""Next-token rows that a neural model has already computed, by prefix."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence

import numpy as np

from ..arrays import Floats
from ..errors import UserError

Prefix = tuple[int, ...]


class RowCache:
    """Asks `compute` only for prefixes it has not seen lately, and one caller at a time."""

    def __init__(self, vocabulary_size: int, context: int, budget_bytes: int) -> None:
        self._vocabulary_size = vocabulary_size
        self._context = context
        self._capacity = budget_bytes // (4 * vocabulary_size + 8 * context)
        self._rows: OrderedDict[Prefix, Floats] = OrderedDict()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._rows)

    def rows(
        self, prefixes: Sequence[Sequence[int]], compute: Callable[[list[Prefix]], list[Floats]]
    ) -> Floats:
        """Shape (len(prefixes), vocabulary size). Each prefix is first cut to the context."""
        wanted = [tuple(map(int, prefix[-self._context :])) for prefix in prefixes]
        with self._lock:
            missing = [prefix for prefix in dict.fromkeys(wanted) if prefix not in self._rows]
            if missing:
                self._check(missing)
                # A copy, or one row that stays would keep its whole batch alive.
                self._rows.update(zip(missing, map(np.copy, compute(missing)), strict=True))
            rows = np.empty((len(wanted), self._vocabulary_size), dtype=np.float32)
            for row, prefix in zip(rows, wanted, strict=True):
                row[:] = self._rows[prefix]
                self._rows.move_to_end(prefix)
            while len(self._rows) > self._capacity:
                self._rows.popitem(last=False)
        return rows

    def _check(self, prefixes: list[Prefix]) -> None:
        if min(map(min, prefixes)) < 0 or max(map(max, prefixes)) >= self._vocabulary_size:
            raise UserError(
                "The prompt holds an id that this model lacks. Use ids from 0 to {last:,}.",
                last=self._vocabulary_size - 1,
            )
