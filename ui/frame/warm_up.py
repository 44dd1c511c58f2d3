"""Compiles the main road's hot loops in the background, so that the next page need not."""

import threading
from functools import cache

from core.bpe import train_bpe
from core.corpus.scanner import WORTH_A_THREAD
from core.embeddings import train_embeddings


@cache
def start() -> None:
    threading.Thread(target=_compile, daemon=True).start()


def _compile() -> None:
    text = "hug pug. " * (WORTH_A_THREAD // 8)  # long enough to take the two-thread paths
    train_bpe(text).stream(text)
    train_embeddings(text, epochs=1)
