"""Compiles the main road's hot loops into Numba's cache, ahead of the pages that need them.

`run.py` runs this module after installing. Where nothing has, the first page compiles what it
needs. Numba compiles one function at a time in a process, so a second process then helps.
"""

import subprocess
import sys
import threading
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numba.core import event

from core.bpe import train_bpe
from core.bpe.occurrences import index_words, occurrences
from core.bpe.trace import trace_encoding
from core.corpus import scanner
from core.corpus.concordance import index_tokens
from core.corpus.stream import TokenStream
from core.corpus.words import split_words
from core.embeddings import train_embeddings
from core.projection import project

# Long enough to take the two-thread paths, and varied enough to make the tables grow.
_TEXT = " ".join(map(str, range(scanner.WORTH_A_THREAD // 4)))


class _EmptyCache(event.Listener):  # type: ignore[misc]
    """Every page begins with the scanner. If that must be compiled, so must the rest."""

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith(scanner.__name__):
            _start_second_process()

    def on_end(self, ended: Any) -> None:
        pass


@cache
def watch_the_cache() -> None:
    event.register("numba:compile", _EmptyCache())


def start_scanner() -> None:
    watch_the_cache()
    threading.Thread(target=split_words, args=[_TEXT], daemon=True).start()


@cache
def start_thread() -> None:
    """It would hold up a page that is still compiling, so start it once the page is drawn."""
    threading.Thread(target=_compile_tokenizer, daemon=True).start()


@cache
def _start_second_process() -> None:
    command = [sys.executable, "-m", __name__, "vectors"]
    options = {"cwd": Path(__file__).parents[2]}
    threading.Thread(target=subprocess.call, args=[command], kwargs=options, daemon=True).start()


def _compile_tokenizer() -> None:
    tokenizer = train_bpe(_TEXT)
    tokenizer.encode("123")
    trace_encoding(tokenizer, "123")
    occurrences(tokenizer, index_words(tokenizer, _TEXT), 1)
    tokenizer.stream(_TEXT)


def _compile_vectors() -> None:
    ids = np.tile(np.arange(2, dtype=np.int32), scanner.WORTH_A_THREAD)
    stream = TokenStream(("hug", "pug"), ids, np.array([0, len(ids)]))
    train_embeddings(stream, epochs=1)
    index_tokens(stream, None)


if __name__ == "__main__":
    _compile_vectors()
    if "vectors" not in sys.argv:
        _compile_tokenizer()
        project(np.eye(5), method="tsne")
