"""Time and memory of each stage at 2 MB and at 20 MB. Both should grow no faster than the text."""

import tracemalloc
from collections.abc import Callable
from functools import partial

from benchmarks.harness import Report, timed
from core.bpe import train_bpe
from core.corpus import read_corpus
from core.corpus.words import split_words
from core.embeddings import train_embeddings
from core.lm.ngram_text import train_word_ngram


def run(report: Report) -> None:
    report.section("Growth with the corpus: seconds, and peak MB allocated")
    for name in ("wikipedia", "chinese"):
        small, large = (_stages(report.text(name, size)) for size in (2, 4 if report.quick else 20))
        for stage in small:
            (small_s, small_mb), (large_s, large_mb) = map(_cost, (small[stage], large[stage]))
            report.row(
                corpus=name,
                stage=stage,
                small_s=small_s,
                large_s=large_s,
                small_MB=small_mb,
                large_MB=large_mb,
            )


def _stages(text: str) -> dict[str, Callable[[], object]]:
    return {
        "read the file": partial(read_corpus, text.encode(), "corpus.txt"),
        "words": partial(split_words, text),
        "BPE, 8,000 merges": partial(train_bpe, text, merges=8000),
        "CBOW": partial(train_embeddings, text, method="cbow", dim=100, min_count=5, epochs=5),
        "trigram": partial(train_word_ngram, split_words(text), order=3),
    }


def _cost(work: Callable[[], object]) -> tuple[float, int]:
    """Tracing slows the work, so it is timed apart. Compiled loops allocate only through NumPy."""
    seconds, _ = timed(work, repeats=2)
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, peak // 1_000_000
