"""Word vectors against gensim: time, and quality beside it.

Our time includes cutting the text into words. gensim is handed our sentences ready-made, off the
clock, so both learn from the same words. It runs in the Python that GENSIM_PYTHON names.
"""

import json
import os
import subprocess
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.harness import Report, timed
from core.corpus.stream import TokenStream
from core.corpus.words import fold_words, split_words
from core.embeddings import (
    METHODS,
    Embeddings,
    Options,
    WordVectors,
    suited_options,
    train_on_stream,
)
from core.embeddings.measures import split_in_two, twin_score
from core.embeddings.training import FIRST_RATE

CORPORA = (("grimm", None), ("chinese", None), ("wikipedia", 5))
SHARED = {"dim": 100, "window": 5, "negatives": 5, "min_count": 5, "epochs": 5, "subsample": 1e-3}
PEER = Path(__file__).with_name("gensim_peer.py")


def run(report: Report) -> None:
    if "GENSIM_PYTHON" not in os.environ:
        raise SystemExit("Set GENSIM_PYTHON to a Python that has gensim; see docs/benchmarks.md.")
    report.section(
        "Word vectors: gensim's default sizes (dim 100, window 5, 5 negatives, 5 epochs), "
        "our learning rate and two threads on both sides"
    )
    words = fold_words(split_words("a b c. 我爱你。"))
    warm_up = partial(train_on_stream, words, suited_options(words, method="fasttext", epochs=1))
    report.row(first_call_s=timed(warm_up)[0])
    for name, megabytes in CORPORA[:1] if report.quick else CORPORA:
        _compare(report, name, report.text(name, megabytes))


def _compare(report: Report, name: str, text: str) -> None:
    splitting_s, stream = timed(lambda: fold_words(split_words(text)), repeats=2)
    stream, twins = split_in_two(stream, np.random.default_rng(0))
    for method in METHODS:
        train = partial(train_on_stream, stream, suited_options(stream, method=method, **SHARED))
        first, cpu_start = train(), time.process_time()
        training_s, ours = timed(train, repeats=2)
        cpu_s = (time.process_time() - cpu_start) / 2
        theirs, peer = _gensim(stream, ours, with_wordsim=name == "wikipedia")
        plain, centred = twin_score(theirs, twins), twin_score(_centred(theirs), twins)
        epochs, level_s = _as_good_as(max(plain, centred), stream, ours.options, twins)
        report.row(
            corpus=f"{name}, {len(text.encode()) / 1e6:.1f} MB",
            method=method,
            ours_s=splitting_s + training_s,
            gensim_s=peer["seconds"],
            times_faster=peer["seconds"] / (splitting_s + training_s),
            training_alone=peer["seconds"] / training_s,
            training_cpu_ratio=peer["cpu_seconds"] / cpu_s,
            twins_ours=twin_score(ours, twins),
            twins_gensim=plain,
            twins_gensim_centred=centred,
            epochs_to_equal_both=epochs,
            times_faster_then=peer["seconds"] / (splitting_s + level_s),
            wordsim_ours=peer["wordsim"][0],
            wordsim_gensim=peer["wordsim"][1],
            repeatable=str(np.array_equal(ours.vectors, first.vectors)),
        )


def _centred(space: WordVectors) -> WordVectors:
    """As ours are, so that the comparison is of the training."""
    return replace(space, vectors=space.vectors - space.vectors.mean(axis=0))


def _as_good_as(
    level: float, stream: TokenStream, options: Options, twins: dict[str, str]
) -> tuple[int | str, float]:
    """The fewest epochs that reach this twin score, and their time."""
    for epochs in range(1, 2 * options.epochs):
        seconds, ours = timed(partial(train_on_stream, stream, replace(options, epochs=epochs)))
        if twin_score(ours, twins) >= level:
            return epochs, seconds
    return "never", float("nan")


def _gensim(
    stream: TokenStream, ours: Embeddings, *, with_wordsim: bool
) -> tuple[WordVectors, dict[str, Any]]:
    """Its vectors for our words under our options, and what it measured."""
    options, words = ours.options, np.array(stream.vocabulary, object)
    ngrams = {"min_n": options.shortest, "max_n": options.longest} if ours.ngrams else {}
    task = {
        "sentences": [words[stream.sentence(i)].tolist() for i in range(stream.sentence_count)],
        "words": ours.words,
        "fasttext": options.method == "fasttext",
        "wordsim": with_wordsim,
        "options": {
            "sg": int(options.method != "cbow"),
            "vector_size": options.dim,
            "window": options.window,
            "negative": options.negatives,
            "min_count": options.min_count,
            "epochs": options.epochs,
            "sample": options.subsample,
            "alpha": FIRST_RATE,
            "workers": 2,
            **ngrams,
        },
    }
    with TemporaryDirectory() as place:
        folder = Path(place)
        (folder / "task.json").write_text(json.dumps(task), "utf-8")
        np.save(folder / "ours.npy", ours.vectors)
        subprocess.run([os.environ["GENSIM_PYTHON"], PEER, folder], check=True)
        theirs = WordVectors(ours.words, np.load(folder / "theirs.npy"), ours.counts)
        return theirs, json.loads((folder / "result.json").read_text())
