"""One memory budget for results, running jobs, uploads and the rest of the process."""

import gc
import math
import threading
from collections import OrderedDict, deque
from collections.abc import Collection, Iterable
from weakref import WeakSet

from core.errors import UserError
from ui.host import MEGABYTE
from ui.jobs import process
from ui.jobs.keys import remember_origin
from ui.jobs.sizes import size_of
from ui.jobs.visitor import Visitor

_WORTH_RETURNING = 5 * MEGABYTE
_WORTH_COLLECTING = 100 * MEGABYTE  # a model, which may hold cycles
_SHARE_FOR_NEXT_VISITORS = 0.05  # of the budget: results on the samples that nobody is using
_IDLE_MEASURES = 6  # the least of so many is the libraries, without pages that were being drawn


class Store:
    """Results go, least recently used first, to make room. Uploads stay with their visitor."""

    def __init__(self, budget: int, headroom: int = 0) -> None:
        """headroom: bytes left free if possible, for drawing pages and for loading libraries."""
        self.budget = budget
        self.overhead = 0  # the rest of the process, mostly libraries; see `measure`
        self.removals = 0  # visitors removed so far
        self._headroom = headroom
        self._idle_overheads = deque[int](maxlen=_IDLE_MEASURES)
        self._results: OrderedDict[str, tuple[object, int]] = OrderedDict()
        self._slow: set[str] = set()  # results that would take long to make again
        self._inputs: dict[str, Collection[str]] = {}  # by job: the results that it holds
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
        self,
        key: str,
        result: object,
        in_use: Collection[str] = (),
        reservation: str = "",
        *,
        took_long: bool = False,
    ) -> None:
        size = size_of(result)
        with self._lock:
            self.release(reservation)
            self._hold(size, in_use)
            self._results[key] = (result, size)
            self._slow = self._slow & self._results.keys() | ({key} if took_long else set())
            remember_origin(result, key)
        self.collect()

    def gathered(self, before: float = math.inf) -> set[str]:
        """What the unfinished pages that began before then have asked for.

        A page needs all its results at once. Were there no order among the pages, those of a class
        would evict each other's results again and again.
        """
        earlier = [it for it in self.visitors() if it.is_gathering and it.waits_since < before]
        return set().union(*(visitor.gathered for visitor in earlier))

    # Jobs

    def lend(self, job: str, inputs: Collection[str]) -> None:
        """Until the job is released it holds these results, so evicting them would free nothing."""
        with self._lock:
            self._inputs[job] = inputs

    def reserve(self, job: str, size: int, in_use: Collection[str] = (), margin: int = 0) -> bool:
        """Set memory aside for running work, if `margin` could still be found after that."""
        with self._lock:
            if fits := size + margin <= max(self._free() + self._bytes_of(self._spare(in_use)), 0):
                self._make_room(size, in_use)
                self._reserved[job] = size
            return fits

    def insist(self, job: str, size: int, in_use: Collection[str] = ()) -> None:
        """As `reserve`, for a job with nothing left to wait for. It may use the headroom."""
        with self._lock:
            self._hold(size, in_use)
            self._reserved[job] = size

    def release(self, job: str) -> None:
        with self._lock:
            self._reserved.pop(job, None)
            self._inputs.pop(job, None)

    def refuse_unless_it_could_fit(self, size: int, in_use: Collection[str] = ()) -> None:
        """Other visitors' jobs and results are left out of this sum: they will go."""
        with self._lock:
            room = max(
                self.budget - self._libraries - self._kept_bytes() - self._bytes_of(in_use), 0
            )
        if size > room:
            raise UserError(
                "This needs about {needed:,} MB of memory, and the server can spare {room:,} MB. "
                "Use a shorter corpus, a smaller model or lower sizes in the settings. "
                "The host can raise TOKENTRAIL_MEMORY_MB.",
                needed=-(-size // MEGABYTE),
                room=room // MEGABYTE,
            )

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
            visitor.dependants.clear()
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
                self._idle_overheads.append(beyond)
            self.overhead = max(beyond, self._libraries)
            # One page may fill the headroom, so that a lone visitor has the whole budget.
            latest = max(self.visitors(), key=lambda visitor: visitor.last_heard, default=Visitor())
            self._make_room(0, self.gathered() | latest.in_use)

    def collect(self, *, thoroughly: bool = False) -> None:
        """Give evicted memory back. Hold no lock: this is slow, and may run any finaliser.

        Streamlit's own collection after every rerun is switched off.
        """
        if thoroughly or self._garbage >= _WORTH_RETURNING:
            garbage, self._garbage = self._garbage, 0
            if thoroughly or garbage >= _WORTH_COLLECTING:  # it stops every page for 0.1 s
                gc.collect()
            process.return_free_memory()

    @property
    def _libraries(self) -> int:
        return min(self._idle_overheads, default=0)

    def _free(self) -> int:
        return self.budget - self._headroom - self.overhead - self.used

    def _hold(self, size: int, in_use: Collection[str]) -> None:
        """Room for what exists already. Running jobs are no reason to refuse it: they will end."""
        if size > self._free():
            self.refuse_unless_it_could_fit(size, in_use)
            self._make_room(size, {*in_use, *self.gathered()})
            self._make_room(size - self._headroom, in_use)

    def _make_room(self, size: int, in_use: Collection[str]) -> None:
        """As much of it as there is."""
        if (lacking := size - self._free()) > 0:
            # The lowest worth goes first, and the earliest unfinished page's results go last.
            worth = dict.fromkeys(self._slow, 1) | dict.fromkeys(self.on_screen(), 2)
            gathering = [visitor for visitor in self.visitors() if visitor.is_gathering]
            for place, visitor in enumerate(sorted(gathering, key=lambda it: -it.waits_since), 3):
                worth |= dict.fromkeys(visitor.gathered.copy(), place)
            spare = sorted(self._spare(in_use), key=lambda key: worth.get(key, 0))
            self._evict(spare, down_to=self._bytes_of(spare) - lacking)

    def _spare(self, in_use: Collection[str]) -> list[str]:
        needed = set(in_use).union(*self._inputs.values())
        return [key for key in self._results if key not in needed]

    def _evict(self, keys: Collection[str], down_to: float) -> None:
        """Drop these results, in order, until what remains of them fits `down_to` bytes."""
        left, gone = self._bytes_of(keys), set()
        for key in keys:
            if key in self._results and (left > down_to or down_to <= 0):
                size = self._results.pop(key)[1]
                gone.add(key)
                left -= size
                self._garbage += size
        for visitor in self._visitors:
            if not gone.isdisjoint(visitor.in_use.copy()):
                visitor.dependants.clear()

    def _unasked(self, keys: Iterable[str]) -> list[str]:
        present = self.visitors()
        return [key for key in keys if not any(key in visitor.asked for visitor in present)]

    def _unused_public(self) -> list[str]:
        return self._unasked(key for key in self._results if key in self._public)

    def _bytes_of(self, keys: Collection[str]) -> int:
        return sum(self._results[key][1] for key in list(keys) if key in self._results)

    def _kept_bytes(self) -> int:
        return sum(size for each in self._visitors for _, size in list(each.kept.values()))
