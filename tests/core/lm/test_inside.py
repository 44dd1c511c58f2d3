from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import numpy as np
import pytest
import torch
import transformers

from core import hub
from core.errors import UserError
from core.lm import look_inside, train_language_model
from core.lm.inside.other_sentence import other_sentence
from core.lm.pretrained import CausalModel
from core.lm.transformer import textbook
from core.lm.transformer.record import best_check
from core.pictures.results import picture

TEXT = "We sat on the river bank all day. He paid it in at a bank in town. " * 60
SENTENCE, OTHER = "We sat on the river bank all day.", "He paid it in at a bank in town."


@pytest.fixture(scope="module")
def own():
    return train_language_model(TEXT, steps=30, width=64, context=16)


class Letters:
    bos_token_id = eos_token_id = 0

    def encode(self, text, **options):
        return [ord(letter) % 100 for letter in text]


def tiny(kind):
    torch.manual_seed(0)
    sizes = {"vocab_size": 100, "hidden_size": 48, "num_hidden_layers": 2, "initializer_range": 0.3}
    grouped = {"num_key_value_heads": 2, "intermediate_size": 64} if kind == "llama" else {}
    config = transformers.AutoConfig.for_model(kind, num_attention_heads=4, **sizes, **grouped)
    network = transformers.AutoModelForCausalLM.from_config(config)
    return hub.Loaded(network.eval().requires_grad_(False), Letters())


@pytest.fixture(
    scope="module",
    params=[
        "gpt2",
        "llama",
        pytest.param("distilgpt2", marks=pytest.mark.pretrained),
        pytest.param("smollm2", marks=pytest.mark.pretrained),
    ],
)
def pretrained(request):
    """Our wrapper, and an untouched twin that works out attention step by step."""
    if request.param in ("gpt2", "llama"):
        loaded = tiny(request.param)
    else:
        hub.download(entry := hub.find(request.param))
        loaded = hub.load(entry)
    twin = deepcopy(loaded.model)
    twin.set_attn_implementation("eager")
    model = CausalModel(loaded)
    model.label = str
    return model, twin


@pytest.mark.parametrize("sentence", [SENTENCE, "a"])
def test_attention_states_and_logits_are_transformers_own(pretrained, sentence):
    model, twin = pretrained
    inside = look_inside(model, sentence)
    ids, ours = inside.reading.ids, inside.reading.last
    theirs = twin(torch.tensor([ids]), output_attentions=True, output_hidden_states=True)
    np.testing.assert_allclose(ours.attention, torch.cat(theirs.attentions), atol=1e-4)
    np.testing.assert_allclose(ours.logits, theirs.logits[0], atol=2e-3)
    before_layers = torch.cat(theirs.hidden_states[:-1])
    np.testing.assert_allclose(ours.states[:-1:2], before_layers, atol=2e-2, rtol=1e-3)
    np.testing.assert_allclose(ours.attention @ ours.values, ours.mixed, atol=1e-3)
    np.testing.assert_allclose(ours.log_probs[-1], model.log_probs([ids])[0], atol=2e-3)
    assert picture(inside).last_step == 2 * len(theirs.attentions) + 2


def test_a_pretrained_head_that_is_off_is_one_whose_output_weights_are_zero(pretrained):
    model, twin = pretrained[0], deepcopy(pretrained[1])
    inside = look_inside(model, SENTENCE, heads_off=[(1, 2)])
    size = inside.reading.last.queries.shape[-1]
    if twin.config.model_type == "gpt2":
        twin.transformer.h[1].attn.c_proj.weight[2 * size : 3 * size] = 0
    else:
        twin.model.layers[1].self_attn.o_proj.weight[:, 2 * size : 3 * size] = 0
    expected = twin(torch.tensor([inside.reading.ids])).logits[0]
    np.testing.assert_allclose(inside.reading.last.logits, expected, atol=2e-3)
    assert np.abs(inside.with_all_heads.last.logits - expected.numpy()).max() > 0.01


def test_our_record_is_the_textbooks_forward_pass_and_what_decoding_sees(own):
    reading = look_inside(own, SENTENCE).reading
    ids, last, weights = list(reading.ids), reading.last, own.network.weights()
    np.testing.assert_allclose(np.exp(last.log_probs), textbook.forward(ids, weights, 2), atol=1e-4)
    np.testing.assert_allclose(last.attention @ last.values, last.mixed, atol=1e-5)
    rows = own.log_probs([ids[1:end] for end in range(1, len(ids))])
    bits = -rows[range(len(rows)), ids[1:]] / np.log(2)
    np.testing.assert_allclose(reading.surprise[-1], bits, atol=1e-3)
    for layers in range(3):
        cut_short = textbook.forward(ids, weights, layers)
        assert np.array_equal(last.guesses[layers], cut_short.argmax(1))
        np.testing.assert_allclose(last.guess_probs[layers], cut_short.max(1), atol=1e-4)


def test_our_head_that_is_off_is_one_whose_output_weights_are_zero(own):
    reading = look_inside(own, SENTENCE, heads_off=[(0, 1), (9, 9)]).reading
    weights = deepcopy(own.network.weights())
    weights["blocks.0.attention_out"][:, 32:] = 0
    expected = textbook.forward(list(reading.ids), weights, 2)
    np.testing.assert_allclose(np.exp(reading.last.log_probs), expected, atol=1e-4)
    assert reading.last.is_off.tolist() == [[False, True], [False, False]]


def test_checkpoints_run_from_the_untrained_network_to_the_kept_one(own):
    inside = look_inside(own, SENTENCE)
    assert inside.steps == (0, 1, 3, 9, best_check(own.checks).step)
    first, *_, last = inside.reading.surprise.mean(axis=1)
    assert last < first / 2


def test_one_word_has_one_row_and_then_two_vectors(own):
    inside = look_inside(own, SENTENCE, other=OTHER)
    place = inside.reading.tokens.index("bank</w>")
    assert inside.other.tokens[inside.shared_tokens[place]] == "bank</w>"
    embedding, position, *later = inside.cosines(place)[-1]
    assert embedding == pytest.approx(1) == position and max(later) < 0.999
    assert 0 not in inside.shared_tokens


def test_the_other_sentence_shares_a_word_in_another_setting(own):
    assert other_sentence(SENTENCE, own.stream, own.tokenizer) == OTHER
    assert other_sentence("龘", own.stream, own.tokenizer) == ""


def test_visitors_who_share_a_model_do_not_disturb_each_other(own):
    def logits(heads_off):
        return look_inside(own, SENTENCE, heads_off=heads_off).reading.last.logits

    asked = [[], [(0, 0)]] * 4
    with ThreadPoolExecutor(4) as pool:
        for together, heads_off in zip(pool.map(logits, asked), asked, strict=True):
            np.testing.assert_allclose(together, logits(heads_off), atol=1e-5)


def test_a_long_sentence_is_cut_to_the_context_and_an_empty_one_refused(own):
    reading = look_inside(own, TEXT[:200]).reading
    assert (len(reading.ids), reading.left_out) == (16, len(own.encode(TEXT[:200])) + 1 - 16)
    with pytest.raises(UserError, match="no sentence"):
        look_inside(own, " ")
