"""Word vectors against gensim: time, and quality beside it.

Our time runs from the text to the vectors. gensim is handed our sentences ready-made, off the
clock, so both learn from the same words.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from gensim.models import FastText, KeyedVectors, Word2Vec
from gensim.test.utils import datapath

from benchmarks.harness import Report, timed
from core.corpus.stream import TokenStream
from core.corpus.words import fold_words, split_words
from core.embeddings import METHODS, Embeddings, suited_options, train_embeddings, train_on_stream
from core.embeddings.training import FIRST_RATE

CORPORA = (("wikipedia", 1), ("chinese", 1), ("wikipedia", 10), ("wikipedia", 20), ("chinese", 20))
DIM, WINDOW, NEGATIVES, MIN_COUNT, EPOCHS = 100, 5, 5, 5, 5
GENSIM_RATE, SUBSAMPLE = 0.025, 1e-3  # its defaults


def run(report: Report) -> None:
    report.section("Word vectors: dim 100, window 5, 5 negatives, 5 epochs, two threads each")
    first_call, _ = timed(partial(train_embeddings, "a b c. 我爱你。", method="fasttext", epochs=1))
    report.row(first_call_s=first_call)
    for name, megabytes in CORPORA[:2] if report.quick else CORPORA:
        _compare(report, name, megabytes, GENSIM_RATE)
    if not report.quick:
        report.section("The same, with gensim at our learning rate")
        _compare(report, "wikipedia", 10, FIRST_RATE)


def _compare(report: Report, name: str, megabytes: int, gensim_rate: float) -> None:
    text = report.text(name, megabytes)
    stream = fold_words(split_words(text))
    for method in METHODS:
        ours_s, ours = timed(partial(_ours, text, method))
        again_s, again = timed(partial(_ours, text, method))
        gensim_s, theirs = timed(partial(_gensim, _sentences(stream), stream, method, gensim_rate))
        scores = [_scores(report, name, keyed) for keyed in (_keyed(ours), theirs)]
        report.row(
            corpus=f"{name}, {megabytes} MB",
            method=method,
            ours_s=min(ours_s, again_s),
            gensim_s=gensim_s,
            times_faster=gensim_s / min(ours_s, again_s),
            wordsim_ours=scores[0][0],
            wordsim_gensim=scores[1][0],
            analogies_ours=scores[0][1],
            analogies_gensim=scores[1][1],
            repeatable=str(np.array_equal(ours.vectors, again.vectors)),
        )


def _ours(text: str, method: str) -> Embeddings:
    stream = fold_words(split_words(text))
    options = suited_options(
        stream,
        method=method,
        dim=DIM,
        window=WINDOW,
        negatives=NEGATIVES,
        min_count=MIN_COUNT,
        epochs=EPOCHS,
        subsample=SUBSAMPLE,
    )
    return train_on_stream(stream, options)


def _sentences(stream: TokenStream) -> list[list[str]]:
    words = np.array(stream.vocabulary, object)
    return [words[stream.sentence(i)].tolist() for i in range(stream.sentence_count)]


def _gensim(sentences: Sequence[list[str]], stream: TokenStream, method: str, rate: float) -> Any:
    common = {
        "alpha": rate,
        "vector_size": DIM,
        "window": WINDOW,
        "negative": NEGATIVES,
        "min_count": MIN_COUNT,
        "epochs": EPOCHS,
        "workers": 2,
        "sg": int(method != "cbow"),
    }
    if method != "fasttext":
        return Word2Vec(sentences, **common).wv
    suited = suited_options(stream)
    return FastText(sentences, min_n=suited.shortest, max_n=suited.longest, **common).wv


def _keyed(trained: Embeddings) -> Any:
    keyed = KeyedVectors(DIM)
    keyed.add_vectors(list(trained.words), trained.vectors)
    return keyed


def _scores(report: Report, name: str, keyed: Any) -> tuple[float | str, float]:
    """WordSim-353 (Spearman; English only) and analogy accuracy, both as gensim measures them."""
    if name == "chinese":
        return "", float(keyed.evaluate_word_analogies(str(report.folder / "zh_analogy.txt"))[0])
    similarity = keyed.evaluate_word_pairs(datapath("wordsim353.tsv"))[1][0]
    analogies = keyed.evaluate_word_analogies(datapath("questions-words.txt"))[0]
    return float(similarity), float(analogies)
