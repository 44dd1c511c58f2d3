import numpy as np
import pytest
import torch

from core.embeddings.textbook.examples import SYNONYMS
from core.embeddings.textbook.one_hot import embed, learn_vectors
from core.embeddings.textbook.records import cosines
from core.embeddings.textbook.toy import read_toy


@pytest.mark.parametrize("code", SYNONYMS)
@pytest.mark.parametrize("seed", range(5))
def test_synonyms_go_from_cosine_zero_to_nearest_neighbours(code, seed):
    learning = learn_vectors(read_toy(SYNONYMS[code].text), seed=seed)
    first, second = (learning.words.index(word) for word in SYNONYMS[code].pair)
    assert cosines(learning.one_hot)[first, second] == 0
    assert learning.nearest(first)[-1] == second
    assert learning.nearest(second)[-1] == first
    assert learning.angle(first, second).cosine[-1] > 0.7
    assert learning.losses[-1] < learning.losses[0]


def test_the_angle_agrees_with_torch():
    learning = learn_vectors(read_toy("red fox runs"))
    vectors = torch.tensor(learning.vectors)
    expected = torch.cosine_similarity(vectors[:, 0], vectors[:, 2]).numpy()
    np.testing.assert_allclose(np.cos(np.radians(learning.angle(0, 2).degrees)), expected, 0, 1e-5)
    np.testing.assert_allclose(cosines(learning.vectors)[:, 0, 2], expected, 0, 1e-5)


def test_one_hot_times_w_is_the_lookup_that_nn_embedding_does():
    matrix = torch.rand(7, 3, generator=torch.Generator().manual_seed(0))
    words = torch.tensor([4, 0, 4])
    assert torch.equal(embed(words, matrix), torch.nn.Embedding.from_pretrained(matrix)(words))
