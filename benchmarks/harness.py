"""What every benchmark shares: the corpora, the clock and the report."""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from core.corpus import read_corpus

FILES = {
    "wikipedia": ["en_wikipedia_20mb.txt"],
    "austen": ["en_austen_six_novels.txt"],
    "grimm": ["en_grimm.txt"],
    "shakespeare": ["en_tinyshakespeare.txt"],
    "luxun": ["zh_luxun.txt"],
    "xiyouji": ["zh_xiyouji_gb18030.txt"],
    "chinese": ["zh_xiyouji_gb18030.txt", "zh_luxun.txt"],
}


def timed[Result](work: Callable[[], Result], repeats: int = 1) -> tuple[float, Result]:
    """The best time in seconds, and the last result."""
    times = []
    for _ in range(repeats):
        gc.collect()
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


@dataclass
class Report:
    """Prints Markdown tables row by row, and finds the corpora."""

    folder: Path
    quick: bool = False  # a benchmark then keeps to its smallest inputs
    book: str | None = None  # the transformer's benchmark then trains on this corpus alone
    _columns: list[str] = field(default_factory=list)

    def text(self, name: str, megabytes: float | None = None) -> str:
        """A corpus of FILES, cut to that many UTF-8 megabytes, or repeated if it is shorter."""
        paths = [self.folder / file for file in FILES[name]]
        text = "\n".join(read_corpus(path.read_bytes(), path.name).text for path in paths)
        if megabytes is None:
            return text
        data, size = text.encode(), int(megabytes * 1e6)
        return (data * (size // len(data) + 1))[:size].decode(errors="ignore")

    def section(self, title: str) -> None:
        print(f"\n## {title}", flush=True)
        self._columns = []

    def row(self, **cells: object) -> None:
        """`row(corpus="grimm", ours_s=0.12)`. New column names start a new table."""
        if list(cells) != self._columns:
            self._columns = list(cells)
            print("\n| " + " | ".join(name.replace("_", " ") for name in cells) + " |")
            print("|---" * len(cells) + "|")
        print("| " + " | ".join(map(_cell, cells.values())) + " |", flush=True)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    return f"{value:,}" if isinstance(value, int) else str(value)
