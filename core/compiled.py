"""How this project compiles a loop, and how it uses a second core."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import wraps
from typing import Any, cast

import numba
from numba.extending import overload

# Work is cut into this many parts on every machine, so results never depend on its cores.
WORKERS = 2

# `nogil`, never `parallel=True`: Numba's workqueue layer aborts when two visitors call it at once.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}

# Waking an idle thread is far quicker than starting one. The pool grows when all are busy, and
# must never make a caller wait: the two halves of a training round meet at a barrier.
_second_threads = ThreadPoolExecutor(max_workers=1024)


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile on first call. Only the defining file invalidates the cached machine code."""
    return _compile(function)


def compiled_math[Function: Callable[..., Any]](function: Function) -> Function:
    """As `compiled`, and float sums may be reordered, which lets them use SIMD."""
    return _compile(function, fastmath=True)


def compiled_inline[Function: Callable[..., Any]](function: Function) -> Function:
    """As `compiled_math`, for a function that only borrows arrays and never makes one.

    Numba otherwise counts references, atomically, to every array in every call, which costs
    more than the work of a short function.
    """
    return _compile(function, fastmath=True, _nrt=False, forceinline=True)


def _compile[Function: Callable[..., Any]](function: Function, **options: Any) -> Function:
    # Cached machine code records its module's name, and the cache file is named after the function.
    # An installed copy loads both as `core` and as `tokentrail.core`, so each needs its own files.
    if __package__ != "core":
        function.__qualname__ = f"{__package__}.{function.__qualname__}"
    dispatcher = numba.njit(**_OPTIONS, **options)(function)
    with suppress(RuntimeError):  # no folder is writable: every process then compiles for itself
        dispatcher.enable_caching()

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        return dispatcher(*args, **kwargs)

    # Compiled callers get a version with no entry from Python, which is quicker to compile.
    overload(call, jit_options=_OPTIONS | options, strict=False)(lambda *args, **kwargs: function)
    return cast(Function, call)


def in_parallel[Part, Result](
    work: Callable[[Part], Result], parts: Iterable[Part]
) -> list[Result]:
    """Run `work` on each part, on this thread and one other. The results are in order."""
    listed = list(parts)
    half = (len(listed) + 1) // 2
    if half == len(listed):
        return list(map(work, listed))
    second = _second_threads.submit(lambda: list(map(work, listed[half:])))
    try:
        first = list(map(work, listed[:half]))
    finally:
        wait([second])
    return first + second.result()
