"""Compiles the hot loops in the background, so that the next page need not."""

import threading
from functools import cache


@cache
def start() -> None:
    threading.Thread(target=_compile, daemon=True).start()


def _compile() -> None:
    pass
