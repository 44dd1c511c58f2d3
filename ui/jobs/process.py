"""The server process's memory, as the operating system sees it."""

import ctypes
import platform

import psutil

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8  # from malloc.h


def resident_bytes() -> int:
    return int(psutil.Process().memory_info().rss)


def limit_malloc() -> None:
    """By default glibc gives each thread a heap, and Streamlit runs each click on a new thread."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 2)


def return_free_memory() -> None:
    """glibc keeps freed memory for the process until it is told to give it back."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
