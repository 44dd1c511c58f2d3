"""The server process's memory and threads, as the operating system sees them."""

import ctypes
import os
import platform
import sys
from contextlib import suppress

import psutil

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # from malloc.h
_TIGHT_BUDGET = 1_000_000_000
_JOB_NICENESS = 10
_LARGE_BLOCK = 256 * 1024


def resident_bytes() -> int:
    return int(psutil.Process().memory_info().rss)


def limit_malloc(budget: int) -> None:
    """By default glibc gives each thread a heap, and Streamlit runs each click on a new thread."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 2)
    # Large blocks then go back to the system as they are freed. That is slower, above all in torch.
    if _GLIBC and budget < _TIGHT_BUDGET:
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)


def return_free_memory() -> None:
    """glibc keeps freed memory for the process until it is told to give it back."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def give_way_to_pages() -> None:
    """Lower this thread's priority. Only Linux has one for each thread."""
    if sys.platform == "linux":
        with suppress(OSError):  # a sandbox may forbid it, or have set it lower still
            os.setpriority(os.PRIO_PROCESS, 0, _JOB_NICENESS)
