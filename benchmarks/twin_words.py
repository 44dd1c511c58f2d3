"""The quality of the default word vectors on real books, with no answer key.

Each word seen 20 to 200 times has its occurrences split between two names. The score is the share
of names that have their twin among their ten nearest words. The defaults were chosen on Austen
and 西游记 alone, so the other books test them.
"""

import time
from functools import partial

import numpy as np
from scipy.sparse import coo_matrix
from sklearn.decomposition import TruncatedSVD

from benchmarks.harness import Report, timed
from core.corpus import read_corpus
from core.corpus.stream import TokenStream
from core.corpus.words import fold_words, split_words
from core.embeddings import Embeddings, WordVectors, train_embeddings
from core.embeddings.measures import split_in_two, twin_score

BOOKS = (
    "en_austen_six_novels.txt",
    "zh_xiyouji_gb18030.txt",
    "en_grimm.txt",
    "en_tinyshakespeare.txt",
    "zh_luxun.txt",
    "en_wikipedia_20mb.txt",
)


def run(report: Report) -> None:
    report.section("Twin words: the default vectors, a short run, and PPMI with SVD")
    train_embeddings("a b c")  # compile before timing
    for name in BOOKS[2:3] if report.quick else BOOKS:
        text = read_corpus((report.folder / name).read_bytes(), name).text
        stream, twins = split_in_two(fold_words(split_words(text)), np.random.default_rng(0))
        start = time.process_time()
        seconds, trained = timed(partial(train_embeddings, stream))
        cpu_seconds, options = time.process_time() - start, trained.options
        short = train_embeddings(stream, dim=100, window=2, negatives=5, epochs=5)
        report.row(
            book=name,
            words=len(stream.ids),
            defaults=f"dim {options.dim}, {options.negatives} negatives, {options.epochs} epochs",
            wall_s=seconds,
            cpu_s=cpu_seconds,
            score=twin_score(trained, twins),
            five_epochs=twin_score(short, twins),
            ppmi_svd=twin_score(_counted(stream, trained), twins),
        )


def _counted(stream: TokenStream, like: Embeddings) -> WordVectors:
    """Vectors from counts alone, for the same words, window and size."""
    size, row_of = len(like.words), like.index
    rows = np.array([row_of.get(word, -1) for word in stream.vocabulary])[stream.ids]
    sentences = np.repeat(np.arange(stream.sentence_count), np.diff(stream.bounds))
    counts = coo_matrix((size, size), dtype=np.float32)
    for gap in range(1, like.options.window + 1):
        left, right = rows[:-gap], rows[gap:]
        pair = (left >= 0) & (right >= 0) & (sentences[:-gap] == sentences[gap:])
        weights = np.full(pair.sum(), like.options.window + 1 - gap, np.float32)
        counts += coo_matrix((weights, (left[pair], right[pair])), (size, size))
    ppmi = (counts + counts.T).tocoo()
    totals = np.maximum(np.asarray(ppmi.sum(axis=1)).ravel(), 1)
    contexts = totals**0.75 / (totals**0.75).sum()
    ppmi.data = np.maximum(np.log(ppmi.data / totals[ppmi.row] / contexts[ppmi.col]), 0)
    svd = TruncatedSVD(like.options.dim, random_state=0)
    vectors = svd.fit_transform(ppmi.tocsr()) / np.sqrt(svd.singular_values_)
    return WordVectors(like.words, vectors.astype(np.float32), like.counts)
