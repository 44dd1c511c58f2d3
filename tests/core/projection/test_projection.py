import numpy as np
import pytest
import torch
from scipy.sparse import csr_matrix
from sklearn import manifold
from sklearn.datasets import make_blobs
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestNeighbors

from core.errors import UserError
from core.projection import forces, project
from core.projection.clusters import clusters, most_clustered
from core.projection.geometry import nearest_rows, unit_rows
from core.projection.pca import aligned, plane_points, snapshot_points
from core.projection.quality import quality

BLOBS, TRUTH = make_blobs(300, n_features=20, centers=6, cluster_std=2.5, random_state=0)
BLOBS = BLOBS.astype(np.float32)


@pytest.mark.parametrize("dims", [2, 3])
def test_pca_equals_scikit_learns(dims):
    ours, theirs = project(BLOBS, dims=dims), PCA(dims).fit(BLOBS)
    np.testing.assert_allclose(ours.points, theirs.transform(BLOBS), atol=1e-2)
    assert ours.explained == pytest.approx(theirs.explained_variance_ratio_, abs=1e-5)


@pytest.mark.parametrize("method", ["pca", "tsne"])
def test_vectors_of_two_numbers_have_a_3d_map(method):
    points = project(BLOBS[:30, :2], method=method, dims=3).points
    assert points.shape == (30, 3) and np.isfinite(points).all()


def test_nearest_rows_equal_scikit_learns():
    distances, indices = NearestNeighbors(n_neighbors=7).fit(BLOBS).kneighbors()
    ours = nearest_rows(BLOBS, 7)
    np.testing.assert_array_equal(ours[0], indices)
    np.testing.assert_allclose(ours[1], distances, rtol=1e-4)


def test_quality_counts_the_true_neighbours_that_the_map_keeps():
    true, drawn = (
        NearestNeighbors(n_neighbors=10).fit(rows).kneighbors()[1] for rows in (BLOBS, BLOBS[:, :2])
    )
    kept = np.mean([len(set(a) & set(b)) for a, b in zip(true, drawn, strict=True)])
    assert quality(BLOBS, BLOBS[:, :2]).kept == pytest.approx(kept)
    perfect = quality(BLOBS, 3 * BLOBS)
    assert (perfect.kept, perfect.trustworthiness) == (10, 1)


def test_a_turned_mirrored_and_scaled_map_is_laid_back_over_the_first():
    points = BLOBS[:, :2]
    other = 3 * points @ np.float32([[0.6, 0.8], [0.8, -0.6]]) + 7
    np.testing.assert_allclose(aligned(other, points[:100]), points, atol=1e-4)


@pytest.mark.parametrize("dims", [2, 3])
def test_the_tsne_gradient_agrees_with_autograd_on_one_thread_or_two(dims, monkeypatch):
    rng = np.random.default_rng(dims)
    affinities = np.triu(rng.random((90, 90)) * (rng.random((90, 90)) < 0.3), 1)
    affinities = (affinities + affinities.T) / (2 * affinities.sum())
    points = rng.normal(size=(90, dims))
    y, p = torch.tensor(points, requires_grad=True), torch.tensor(affinities)
    weights = (1 - torch.eye(90)) / (1 + (y[:, None] - y).square().sum(-1))
    expected = (p[p > 0] * (p[p > 0] / (weights / weights.sum())[p > 0]).log()).sum()
    expected.backward()

    arguments = points, csr_matrix(affinities)
    divergence, gradient = forces.divergence_and_gradient(*arguments, should_eval_error=True)
    assert divergence == pytest.approx(expected.item(), rel=1e-5)
    np.testing.assert_allclose(4 * gradient, y.grad, atol=1e-7)
    monkeypatch.setattr(forces, "WORTH_TWO_THREADS", 0)
    np.testing.assert_array_equal(forces.divergence_and_gradient(*arguments)[1], gradient)


def test_tsne_keeps_as_many_neighbours_as_scikit_learns_and_is_recorded():
    ours = project(BLOBS, method="tsne")
    theirs = manifold.TSNE(random_state=0).fit_transform(BLOBS)
    assert quality(BLOBS, ours.points).kept > quality(BLOBS, theirs).kept - 0.2
    np.testing.assert_array_equal(ours.convergence.frames[-1], ours.points)
    assert ours.convergence.divergences[-1] < ours.convergence.divergences[0] / 3
    assert ours.notice is None and not ours.stopped


def test_tsne_follows_its_seed():
    a, b, c = (project(BLOBS[:80], method="tsne", seed=seed).points for seed in (1, 1, 2))
    assert np.array_equal(a, b) and not np.allclose(a, c)


def test_tsne_of_five_words_lowers_the_perplexity_and_says_so():
    mapped = project(BLOBS[:5], method="tsne", perplexity=30)
    assert "lowered from 30 to 1.3" in str(mapped.notice)
    assert len(np.unique(mapped.points, axis=0)) == 5


def test_tsne_copes_with_many_repeated_rows():
    points = project(np.repeat(BLOBS[:2], 60, axis=0), method="tsne", perplexity=5).points
    assert np.isfinite(points).all()


def test_tsne_can_be_stopped():
    mapped = project(BLOBS, method="tsne", on_progress=lambda progress: progress.fraction >= 0.1)
    assert mapped.stopped and mapped.convergence.iterations[-1] == 30


@pytest.mark.parametrize(
    ("vectors", "options", "cause"),
    [
        (np.ones((40, 5)), {"method": "tsne"}, "the same"),
        (np.ones((40, 5)), {}, "the same"),
        (BLOBS[:1], {}, "at least two"),
        (BLOBS[:3], {"method": "tsne"}, "use PCA"),
        (np.arange(10_002).reshape(-1, 2), {"method": "tsne"}, "5,000"),
        (BLOBS * np.nan, {}, "NaN"),
        (BLOBS, {"method": "umap"}, "umap"),
        (BLOBS, {"dims": 4}, "2 or 3"),
        (BLOBS, {"method": "tsne", "perplexity": 0}, "perplexity"),
    ],
)
def test_bad_input_names_its_cause(vectors, options, cause):
    with pytest.raises(UserError, match=cause):
        project(vectors, **options)


def test_clusters_recover_blobs():
    assert adjusted_rand_score(TRUTH, clusters(BLOBS, 6)) > 0.99


def test_snapshots_share_their_axes_and_end_on_the_pca_map():
    earlier = BLOBS.copy()
    earlier[[0, 1]] = BLOBS[[1, 0]]
    before, after = snapshot_points(np.stack([earlier, BLOBS]))
    np.testing.assert_allclose(before[2:], after[2:], atol=1e-5)
    np.testing.assert_allclose(before[0], after[1], atol=1e-5)
    np.testing.assert_allclose(after, project(unit_rows(BLOBS)).points, atol=1e-5)


def test_a_plane_keeps_its_first_direction_level_and_its_second_upward():
    across, upward = plane_points(BLOBS[:2], BLOBS[0], BLOBS[1])
    assert across == pytest.approx([np.linalg.norm(BLOBS[0]), 0], abs=1e-4)
    assert upward[1] > 0


def test_rows_in_tight_clusters_are_chosen_over_scattered_ones():
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(60, 20)).astype(np.float32)
    centres = rng.normal(size=(3, 20))
    vectors[::2] = np.repeat(centres, 10, axis=0) + rng.normal(scale=0.1, size=(30, 20))
    assert most_clustered(vectors, 30).tolist() == list(range(0, 60, 2))


def test_ragged_rows_are_refused():
    with pytest.raises(UserError, match="one length"):
        project([[1, 2], [3]])


@pytest.mark.parametrize("option", [{"seed": None}, {"seed": 1.5}, {"dims": 2.0}])
def test_an_option_that_is_not_a_whole_number_is_refused(option):
    with pytest.raises(UserError):
        project(BLOBS[:20], method="tsne", **option)
