"""Compiles the main road's hot loops ahead of the pages that need them.

Numba compiles one function at a time in a process. So while the first page compiles what it needs,
a second process compiles the word vectors' loops into Numba's cache.
"""

import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

import numpy as np

from core.bpe import train_bpe
from core.corpus.scanner import WORTH_A_THREAD
from core.corpus.stream import TokenStream
from core.embeddings import train_embeddings


@cache
def start_second_process() -> None:
    command = [sys.executable, "-m", __name__]
    options = {"cwd": Path(__file__).parents[2]}
    threading.Thread(target=subprocess.call, args=[command], kwargs=options, daemon=True).start()


@cache
def start_thread() -> None:
    """It would hold up a page that is still compiling, so start it once the page is drawn."""
    threading.Thread(target=_compile_tokenizer, daemon=True).start()


def _compile_tokenizer() -> None:
    text = "hug pug. " * (WORTH_A_THREAD // 8)  # long enough to take the two-thread paths
    train_bpe(text).stream(text)


def _compile_vectors() -> None:
    ids = np.tile(np.arange(2, dtype=np.int32), WORTH_A_THREAD)
    train_embeddings(TokenStream(("hug", "pug"), ids, np.array([0, len(ids)])), epochs=1)


if __name__ == "__main__":
    _compile_vectors()
