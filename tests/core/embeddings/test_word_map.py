import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness
from sklearn.metrics import adjusted_rand_score

from core.embeddings import WordVectors
from core.embeddings.queries import analogy_map
from core.embeddings.word_map import clustered_words, map_words, with_neighbours
from core.pictures import word_map
from core.pictures.record import unpack_header
from core.pictures.word_map import parts

VECTORS, BLOB = make_blobs(240, n_features=20, centers=8, cluster_std=2, random_state=0)
SPACE = WordVectors(tuple(f"w{i}" for i in range(240)), np.float32(VECTORS), np.full(240, 50))
SHOWN = SPACE.words[:120]


@pytest.mark.parametrize("method", ["pca", "tsne"])
def test_a_searched_word_and_its_neighbours_get_places_of_their_own(method):
    before = map_words(SPACE, SHOWN, method=method)
    after = with_neighbours(SPACE, before, "w200")
    assert {"w200", *(near.word for near in SPACE.nearest("w200"))} <= set(after.words)
    np.testing.assert_allclose(after.points[:120], before.points, atol=1e-6)
    assert len(np.unique(after.points.round(3), axis=0)) == len(after.words) > 121
    if method == "pca":
        expected = PCA(2).fit(SPACE.units[:120]).transform(after.units)
        np.testing.assert_allclose(after.points, expected, atol=1e-4)
    else:
        gaps = np.linalg.norm(after.points[120:, None] - before.points, axis=2)
        assert (BLOB[gaps.argmin(axis=1)] == BLOB[200]).all()
    drawn = trustworthiness(after.units, after.points, n_neighbors=10)
    assert after.quality.trustworthiness == pytest.approx(drawn)


def test_groups_are_the_clusters_and_are_named_by_their_own_words():
    groups = map_words(SPACE, SPACE.words, method="pca").groups
    assert adjusted_rand_score(BLOB, groups.of_word) > 0.99
    for group, names in enumerate(groups.names):
        assert {groups.of_word[SPACE.index[name]] for name in names} == {group}


@pytest.mark.parametrize("size", [2, 11, 100, 1000])
def test_the_asked_number_of_different_words_is_chosen(size):
    assert len(set(clustered_words(SPACE, size))) == min(size, 240)


def test_both_axes_are_drawn_to_one_scale():
    points = np.float32([[[0, 0], [100, 0], [0, 10], [60, 5]]])
    drawn = parts.places(points)["frames"][0].astype(float)
    across, up = drawn[1] - drawn[0], drawn[2] - drawn[0]
    assert across[0] / up[1] == pytest.approx(10, rel=1e-3)


def test_an_analogy_is_one_arrow_drawn_twice():
    b, a, c, tip, *_ = analogy_map(SPACE, "w1", minus="w2", plus="w3").points
    np.testing.assert_allclose(b - a, tip - c, atol=1e-6)
    assert np.linalg.norm(b - a) > 0.1


def test_the_librarys_picture_holds_the_words_and_their_neighbours():
    picture = word_map.picture(SPACE, word="w200", words=["W3", "w1", "w2"], method="pca")
    record = unpack_header(picture.record)
    assert record["words"][:4] == ["w3", "w1", "w2", "w200"]
    listed = [row["word"] for row in record["rankings"][0]["rows"]]
    assert listed == [near.word for near in SPACE.nearest("w200")]
    assert len(repr(picture)) + len(repr(SPACE)) < 150
