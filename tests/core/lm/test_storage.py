import json

import numpy as np
import pytest
import torch
from safetensors.numpy import load, save

from core.errors import UserError
from core.lm import look_inside, train_language_model
from core.lm.transformer import storage
from core.lm.transformer.model import open_stored
from core.lm.transformer.network import Transformer
from core.lm.transformer.settings import Shape

TEXT = "The cat sat on the mat. A dog lay by the door. " * 40


@pytest.fixture(scope="module", params=[True, False])
def model(request):
    return train_language_model(TEXT, steps=10, layers=1, width=32, context=8, tied=request.param)


def test_a_stored_model_predicts_scores_and_scrubs_as_it_did(model):
    stored = storage.read(storage.write(model.stored()))
    opened = open_stored(stored, model.stream, model.tokenizer)
    assert np.array_equal(opened.log_probs([[3, 4]]), model.log_probs([[3, 4]]))
    assert (opened.checks, opened.bits_per_character) == (model.checks, model.bits_per_character)
    before, after = (look_inside(it, "The cat sat").reading.surprise for it in (model, opened))
    assert len(before) > 1 and np.array_equal(before, after)


def test_the_weights_of_version_1_keep_their_names_and_their_meaning():
    """Saved files hold only weights, so the network that reads them must never change."""
    sizes = {
        "embedding": (5, 64),
        "blocks.0.attention_norm.weight": (64,),
        "blocks.0.query_key_value": (192, 64),
        "blocks.0.attention_out": (64, 64),
        "blocks.0.feed_forward_norm.weight": (64,),
        "blocks.0.expand": (256, 64),
        "blocks.0.contract": (64, 256),
        "final_norm.weight": (64,),
        "output_bias": (5,),
    }
    weights = {
        name: 0.3 * np.sin(np.arange(np.prod(size)) ** 2.0).reshape(size)
        for name, size in sizes.items()
    }
    released = [-1.4937, -1.7191, -1.8407, -1.7113, -1.3591]
    logits = Transformer.of(Shape(1, 64), weights)(torch.tensor([[4, 0, 2, 1]]))[0, -1]
    assert logits.log_softmax(0).tolist() == pytest.approx(released, abs=1e-3)


def described(tensors, **changes):
    description = json.loads(tensors["description"].tobytes()) | changes
    return tensors | {"description": np.frombuffer(json.dumps(description).encode(), np.uint8)}


@pytest.mark.parametrize(
    "damage",
    [
        lambda tensors: {name: it for name, it in tensors.items() if name != "kept/output_bias"},
        lambda tensors: tensors | {"kept/embedding": tensors["kept/embedding"][:, :5].copy()},
        lambda tensors: tensors | {"0/output_bias": tensors["0/output_bias"] * np.nan},
        lambda tensors: tensors | {"description": np.zeros(3, np.uint8)},
        lambda tensors: described(tensors, checks=[]),
        lambda tensors: described(tensors, checks=[{"step": "x"}]),
        lambda tensors: described(tensors, shape={"layers": 10**9}),
        lambda tensors: described(tensors, recipe=None),
    ],
)
def test_a_damaged_file_is_refused(model, damage):
    with pytest.raises(UserError, match="damaged"):
        storage.read(save(damage(load(storage.write(model.stored())))))


def test_a_cut_file_and_a_newer_one_each_get_their_message(model):
    data = storage.write(model.stored())
    with pytest.raises(UserError, match="damaged"):
        storage.read(data[:-9])
    with pytest.raises(UserError, match="newer"):
        storage.read(save(described(load(data), version=2)))
