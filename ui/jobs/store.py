"""One memory budget for results, running jobs and uploads."""

import gc
import threading
from collections import OrderedDict
from collections.abc import Collection
from weakref import WeakSet

from core.errors import UserError
from ui.host import MEGABYTE
from ui.jobs.keys import remember_origin
from ui.jobs.sizes import size_of
from ui.jobs.visitor import PATIENCE_FOR_UPLOADS, Visitor

_WORTH_COLLECTING = 20 * MEGABYTE


class Store:
    """Results go, least recently used first, to make room. Uploads stay with their visitor."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self._results: OrderedDict[str, tuple[object, int]] = OrderedDict()
        self._reserved: dict[str, int] = {}
        self._visitors: WeakSet[Visitor] = WeakSet()
        self._lock = threading.RLock()

    def get(self, key: str) -> object:
        """Raises KeyError if the result was never made, or was evicted."""
        with self._lock:
            self._results.move_to_end(key)
            return self._results[key][0]

    def put(self, key: str, result: object, in_use: Collection[str] = ()) -> None:
        size = size_of(result)
        with self._lock:
            self.release(key)
            self._make_room(size, in_use)
            self._results[key] = (result, size)
            remember_origin(result, key)

    def reserve(self, key: str, size: int, in_use: Collection[str] = ()) -> None:
        """Set memory aside for running work, until `put` or `release`."""
        with self._lock:
            self._make_room(size, in_use)
            self._reserved[key] = size

    def release(self, key: str) -> None:
        with self._lock:
            self._reserved.pop(key, None)

    def keep(self, visitor: Visitor, name: str, value: object) -> None:
        """Hold something private. If it cannot fit, what was held under that name stays."""
        size = size_of(value)
        with self._lock:
            self._make_room(size - visitor.kept.get(name, (None, 0))[1], ())
            self._visitors.add(visitor)
            visitor.kept[name] = (value, size)

    def refuse_unless_it_could_fit(self, size: int, in_use: Collection[str] = ()) -> None:
        """Running jobs are left out of this sum: they will end."""
        with self._lock:
            self._refuse_over(size, self.budget - self._kept_bytes() - self._bytes_of(in_use))

    @property
    def used(self) -> int:
        with self._lock:
            return self._kept_bytes() + sum(self._reserved.values()) + self._bytes_of(self._results)

    def _make_room(self, size: int, in_use: Collection[str]) -> None:
        spare = [key for key in self._results if key not in in_use]
        free = self.budget - self.used
        self._refuse_over(size, free + self._bytes_of(spare))
        freed = 0
        for key in spare:
            if free + freed >= size:
                break
            freed += self._results.pop(key)[1]
        if freed >= _WORTH_COLLECTING:
            gc.collect()  # Streamlit's collection after every rerun is switched off

    def _refuse_over(self, size: int, room: int) -> None:
        if size > room:
            raise UserError(
                "This needs about {needed:,} MB of memory, and the server can spare {room:,} MB. "
                "Use a shorter corpus, a smaller model or lower sizes in the settings. "
                "The host can raise TOKENTRAIL_MEMORY_MB.",
                needed=-(-size // MEGABYTE),
                room=max(room, 0) // MEGABYTE,
            )

    def _bytes_of(self, keys: Collection[str]) -> int:
        return sum(self._results[key][1] for key in list(keys) if key in self._results)

    def _kept_bytes(self) -> int:
        for visitor in self._visitors:
            if visitor.away_for(PATIENCE_FOR_UPLOADS):
                visitor.kept.clear()
        return sum(size for each in self._visitors for _, size in list(each.kept.values()))
