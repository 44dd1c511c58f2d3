"""How much memory a result holds."""

import sys
from collections.abc import Iterable, Mapping
from itertools import islice
from types import FunctionType, ModuleType

_SAMPLE = 64


def size_of(value: object) -> int:
    """Bytes held by `value` and its parts. An object with `nbytes` is taken at its word."""
    seen: set[int] = set()

    def visit(part: object) -> int:
        if id(part) in seen or isinstance(part, type | FunctionType | ModuleType):
            return 0
        seen.add(id(part))
        if isinstance(nbytes := getattr(part, "nbytes", None), int):
            return nbytes
        if isinstance(part, Mapping):
            inside = average(part.keys(), len(part)) + average(part.values(), len(part))
        elif isinstance(part, list | tuple | set | frozenset):
            inside = average(part, len(part))
        else:
            inside = visit(getattr(part, "__dict__", None))
        return sys.getsizeof(part) + inside

    def average(items: Iterable[object], count: int) -> int:
        """Long collections are measured on an even sample."""
        sample = list(islice(items, 0, None, max(1, count // _SAMPLE)))
        return sum(map(visit, sample)) * count // max(1, len(sample))

    return visit(value)
