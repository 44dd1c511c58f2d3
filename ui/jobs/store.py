"""One memory budget for results, running jobs, uploads and the rest of the process."""

import gc
import threading
from collections import OrderedDict
from collections.abc import Collection, Iterable
from weakref import WeakSet

from core.errors import UserError
from ui.host import MEGABYTE
from ui.jobs import process
from ui.jobs.keys import remember_origin
from ui.jobs.sizes import size_of
from ui.jobs.visitor import Visitor

_WORTH_COLLECTING = 20 * MEGABYTE
_SHARE_FOR_NEXT_VISITORS = 0.05  # of the budget: results on the samples that nobody is using


class Store:
    """Results go, least recently used first, to make room. Uploads stay with their visitor."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.overhead = 0  # the rest of the process, mostly libraries; see `measure`
        self.removals = 0  # visitors removed so far
        self._idle_overhead = 0
        self._results: OrderedDict[str, tuple[object, int]] = OrderedDict()
        self._reserved: dict[str, int] = {}
        self._visitors: WeakSet[Visitor] = WeakSet()
        self._public: set[str] = set()  # left by visitors who had brought nothing
        self._garbage = 0  # bytes let go since the last collection
        self._lock = threading.RLock()

    # Results

    def get(self, key: str) -> object:
        """Raises KeyError if the result was never made, or was evicted."""
        with self._lock:
            self._results.move_to_end(key)
            return self._results[key][0]

    def put(
        self, key: str, result: object, in_use: Collection[str] = (), reservation: str = ""
    ) -> None:
        size = size_of(result)
        with self._lock:
            self.release(reservation)
            self._hold(size, in_use)
            self._results[key] = (result, size)
            remember_origin(result, key)
        self.collect()

    def reserve(self, key: str, size: int, in_use: Collection[str] = (), margin: int = 0) -> None:
        """Set memory aside for running work, if `margin` could still be found after that."""
        with self._lock:
            self._make_room(size, in_use, margin)
            self._reserved[key] = size

    def release(self, key: str) -> None:
        with self._lock:
            self._reserved.pop(key, None)

    def refuse_unless_it_could_fit(self, size: int, in_use: Collection[str] = ()) -> None:
        """Running jobs are left out of this sum: they will end."""
        with self._lock:
            lasting = self._idle_overhead + self._kept_bytes() + self._bytes_of(in_use)
            self._refuse_over(size, self.budget - lasting)

    # Visitors

    def visitors(self) -> list[Visitor]:
        with self._lock:
            return [visitor for visitor in self._visitors if not visitor.gone]

    def note(self, visitor: Visitor, key: str) -> None:
        """The result under `key` may stay for as long as this visitor does."""
        with self._lock:
            self._visitors.add(visitor)
            visitor.ask(key)

    def keep(self, visitor: Visitor, name: str, value: object) -> None:
        """Hold something private, or let go with None. If it cannot fit, the old value stays."""
        size = size_of(value)
        with self._lock:
            if value is None or visitor.gone:
                visitor.kept.pop(name, None)
                return
            self._hold(size - visitor.kept.get(name, (None, 0))[1], ())
            self._visitors.add(visitor)
            visitor.has_brought = True
            visitor.kept[name] = (value, size)
        self.collect()

    def on_screen(self) -> set[str]:
        return set().union(*(visitor.in_use for visitor in self.visitors()))

    def remove(self, visitor: Visitor, heirs: Iterable[Visitor] = ()) -> None:
        """Let go of a visitor's uploads, and of the results that only they asked for.

        A result passes to the first of `heirs` who has brought all that it may come from.
        """
        with self._lock:
            visitor.gone = True
            self.removals += 1
            digests = {heir: heir.digests for heir in heirs}
            for key, sources in visitor.asked.items():
                if sources is None:
                    self._public.add(key)
                elif sources and (
                    heir := next((h for h in digests if sources <= digests[h]), None)
                ):
                    heir.asked.setdefault(key, sources)
            visitor.kept.clear()
            self.drop_unless_asked_for(visitor.asked)
            self._evict(self._unused_public(), down_to=_SHARE_FOR_NEXT_VISITORS * self.budget)
            self._public &= self._results.keys()

    def drop_unless_asked_for(self, keys: Iterable[str]) -> None:
        with self._lock:
            self._evict([key for key in self._unasked(keys) if key not in self._public], down_to=0)

    # Memory

    @property
    def used(self) -> int:
        with self._lock:
            return self._kept_bytes() + sum(self._reserved.values()) + self._bytes_of(self._results)

    def measure(self, process_bytes: int) -> None:
        """Count what the process holds beyond `used`, and evict if it is over the budget.

        A running job has seldom filled its reservation, so the overhead may then seem too low.
        """
        with self._lock:
            beyond = max(0, process_bytes - self.used - self._garbage)
            if not self._reserved:
                self._idle_overhead = beyond
            self.overhead = max(beyond, self._idle_overhead)
            on_screen = self.on_screen()
            spare = [key for key in self._results if key not in on_screen]
            self._evict(spare, down_to=self._bytes_of(spare) + self._free())

    def collect(self, at_least: int = _WORTH_COLLECTING) -> None:
        """Give evicted memory back. Hold no lock: this is slow, and may run any finaliser.

        Streamlit's own collection after every rerun is switched off.
        """
        if self._garbage >= at_least:
            self._garbage = 0
            gc.collect()
            process.return_free_memory()

    def _free(self) -> int:
        return self.budget - self.overhead - self.used

    def _hold(self, size: int, in_use: Collection[str]) -> None:
        """Room for what exists already. Running jobs are no reason to refuse it: they will end."""
        try:
            self._make_room(size, in_use)
        except UserError:
            self.refuse_unless_it_could_fit(size, in_use)
            self._evict([key for key in self._results if key not in in_use], down_to=0)

    def _make_room(self, size: int, in_use: Collection[str], margin: int = 0) -> None:
        free = self._free()
        if size + margin <= max(free, 0):
            return
        spare = [key for key in self._results if key not in in_use]
        self._refuse_over(size + margin, free + self._bytes_of(spare))
        spare.sort(key=self.on_screen().__contains__)  # what other visitors look at goes last
        self._evict(spare, down_to=self._bytes_of(spare) + free - size)

    def _evict(self, keys: Collection[str], down_to: float) -> None:
        """Drop these results, in order, until what remains of them fits `down_to` bytes."""
        left = self._bytes_of(keys)
        for key in keys:
            if key in self._results and (left > down_to or down_to <= 0):
                size = self._results.pop(key)[1]
                left -= size
                self._garbage += size

    def _unasked(self, keys: Iterable[str]) -> list[str]:
        present = self.visitors()
        return [key for key in keys if not any(key in visitor.asked for visitor in present)]

    def _unused_public(self) -> list[str]:
        return self._unasked(key for key in self._results if key in self._public)

    def _refuse_over(self, size: int, room: int) -> None:
        if size > max(room, 0):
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
        return sum(size for each in self._visitors for _, size in list(each.kept.values()))
