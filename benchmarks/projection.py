"""t-SNE against scikit-learn's, on word vectors. scikit-learn judges both maps."""

from functools import partial

from sklearn.manifold import TSNE, trustworthiness

from benchmarks.harness import Report, timed
from core.embeddings import train_embeddings
from core.projection import project

SIZES = (500, 1800, 5000)


def run(report: Report) -> None:
    report.section("t-SNE: 100 dimensions to 2, perplexity 30, two threads each")
    text = report.text("wikipedia", 1 if report.quick else 10)
    units = train_embeddings(
        text, method="skipgram", dim=100, window=5, negatives=5, min_count=5, epochs=5
    ).units
    report.row(first_call_s=timed(partial(project, units[:100], method="tsne"))[0])
    for size in (300,) if report.quick else SIZES:
        vectors = units[:size]
        ours_s, ours = timed(partial(project, vectors, method="tsne"), repeats=2)
        peer_s, theirs = timed(partial(TSNE(random_state=0, n_jobs=2).fit_transform, vectors))
        report.row(
            words=len(vectors),
            ours_s=ours_s,
            sklearn_s=peer_s,
            times_faster=peer_s / ours_s,
            trustworthiness_ours=trustworthiness(vectors, ours.points, n_neighbors=10),
            trustworthiness_sklearn=trustworthiness(vectors, theirs, n_neighbors=10),
        )
