"""The Kneser-Ney n-gram: training from text, and beam search over it."""

import tracemalloc
from functools import partial

from benchmarks.harness import Report, timed
from core.corpus.words import split_words
from core.decoding import beam_search, sample
from core.decoding.endings import with_endings
from core.lm.ngram import train_ngram
from core.memory.decoding import ngram_bytes

ORDER, WIDTH, STEPS = 3, 8, 20


def run(report: Report) -> None:
    report.section("N-gram (targets at 2 MB: trains in 1 s; width 8 × 20 steps in 50 ms)")
    for name in ("wikipedia", "chinese"):
        split_words(report.text(name, 0.01))  # compiles the scanner and loads the dictionary
        for megabytes in (0.2,) if report.quick else (2, 20):
            _measure(report, name, megabytes)


def _measure(report: Report, name: str, megabytes: float) -> None:
    splitting, words = timed(partial(split_words, report.text(name, megabytes)))
    counting, ngram = timed(partial(train_ngram, words, order=ORDER), repeats=2)
    model = with_endings(ngram, "continue")  # so that every run takes all its steps
    prompt = words.sentence(0)[:2].tolist()
    searching, _ = timed(partial(beam_search, model, prompt, STEPS, width=WIDTH), repeats=5)
    sampling, _ = timed(partial(sample, model, prompt, STEPS, top_p=0.9), repeats=5)

    tracemalloc.start()
    train_ngram(words, order=ORDER)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    report.row(
        corpus=name,
        MB=megabytes,
        vocabulary=len(words.vocabulary),
        split_s=splitting,
        count_s=counting,
        beam_ms=1000 * searching,
        sample_ms=1000 * sampling,
        peak_MB=peak / 1e6,
        estimate_MB=ngram_bytes(len(words.ids), ORDER) / 1e6,
    )
