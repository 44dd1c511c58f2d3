"""The one way this project compiles a loop, and the one way it uses a second core."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])
Part = TypeVar("Part")
Result = TypeVar("Result")

# Work is cut into this many parts on every machine, so results never depend on its cores.
WORKERS = 2

# `nogil`, never `parallel=True`: Numba's workqueue layer aborts when two visitors call it at once.
_OPTIONS: dict[str, Any] = {"cache": True, "nogil": True, "error_model": "numpy"}


def compiled(function: Function) -> Function:
    """Compile on first call. Only the defining file invalidates the cached machine code."""
    return cast(Function, numba.njit(**_OPTIONS)(function))


def compiled_math(function: Function) -> Function:
    """As `compiled`, and float sums may be reordered, which lets them use SIMD."""
    return cast(Function, numba.njit(fastmath=True, **_OPTIONS)(function))


def in_parallel(work: Callable[[Part], Result], parts: Iterable[Part]) -> list[Result]:
    """Run `work` on each part in threads, and return the results in order."""
    with ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(work, parts))
