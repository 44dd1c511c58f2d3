from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

from core import hub
from core.decoding import beam_search, greedy, next_distribution, sample
from core.errors import UserError
from core.lm.healing import heal
from core.lm.pretrained import CausalModel, Translator
from core.lm.pretrained import models as adapters

SIZE, CONTEXT = 257, 24
SOURCE = "a source"
SPECIAL = {"vocab_size": SIZE, "eos_token_id": 256, "bos_token_id": 256, "pad_token_id": 256}


def tiny(kind):
    """A randomly initialised model over single bytes."""
    letters = [*sorted(pre_tokenizers.ByteLevel.alphabet()), "<eos>"]
    backend = Tokenizer(models.BPE({letter: i for i, letter in enumerate(letters)}, []))
    backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    backend.decoder = decoders.ByteLevel()
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=backend, eos_token="<eos>")
    torch.manual_seed(0)
    if kind == "t5":
        sizes = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 2, "num_heads": 2}
        config = transformers.T5Config(**sizes, **SPECIAL, decoder_start_token_id=0)
        return hub.Loaded(transformers.T5ForConditionalGeneration(config).eval(), tokenizer)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 4}
    sizes |= {"max_position_embeddings": CONTEXT, "initializer_range": 0.3}
    if kind == "llama":
        sizes |= {"num_key_value_heads": 2, "intermediate_size": 32}
    config = transformers.AutoConfig.for_model(kind, **sizes, **SPECIAL)
    return hub.Loaded(transformers.AutoModelForCausalLM.from_config(config).eval(), tokenizer)


def adapt(loaded):
    if loaded.model.config.is_encoder_decoder:
        return Translator(loaded, SOURCE)
    return CausalModel(deepcopy(loaded))


@torch.no_grad()
def uncached(loaded, prefix):
    if loaded.model.config.is_encoder_decoder:
        source = torch.tensor([loaded.tokenizer.encode(SOURCE)])
        output = loaded.model(source, decoder_input_ids=torch.tensor([[0, *prefix]]))
    else:
        context = loaded.model.config.max_position_embeddings
        output = loaded.model(torch.tensor([prefix[-context:] or [256]]))
    return output.logits[0, -1].log_softmax(-1).numpy()


def wander(model, loaded, seed):
    """Ask for batches of prefixes that branch off earlier ones, and check every row."""
    random, known = np.random.default_rng(seed), [[]]
    for _ in range(12):
        stems = [known[i] for i in random.integers(len(known), size=4)]
        batch = [
            stem + random.integers(3, size=random.choice([0, 1, 1, 1, 9])).tolist()
            for stem in stems
        ]
        known += batch
        expected = [uncached(loaded, prefix) for prefix in batch]
        np.testing.assert_allclose(model.log_probs(batch), expected, atol=2e-4)


def positions_read(model):
    """A list that gets the (batch, length) of each later forward pass."""
    shapes = []
    embedding = model.model.get_input_embeddings()
    embedding.register_forward_pre_hook(lambda _, inputs: shapes.append(tuple(inputs[0].shape)))
    return shapes


@pytest.mark.parametrize("kind", ["gpt2", "llama", "t5"])
def test_cached_and_uncached_rows_agree_for_prefixes_of_mixed_lengths(kind):
    loaded = tiny(kind)
    wander(adapt(loaded), loaded, seed=1)


def test_visitors_who_share_a_model_with_a_tiny_cache_all_get_right_rows(monkeypatch):
    monkeypatch.setattr(adapters, "CACHE_BYTES", 12_000)
    loaded = tiny("gpt2")
    model = adapt(loaded)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda seed: wander(model, loaded, seed), range(3)))
    assert model._states.nbytes + len(model._rows) * 4 * SIZE <= 12_000


def test_a_full_cache_keeps_the_live_prefix(monkeypatch):
    monkeypatch.setattr(adapters, "CACHE_BYTES", 8_000)  # the states of 15 positions
    model = adapt(tiny("gpt2"))
    model.log_probs([[1] * 10])
    model.log_probs([[2] * 10])
    shapes = positions_read(model)
    model.log_probs([[2] * 11])
    assert shapes == [(1, 1)]


def test_a_prefix_longer_than_the_context_is_cut_from_the_left():
    loaded, prefix = tiny("gpt2"), list(range(3 * CONTEXT))
    np.testing.assert_allclose(
        adapt(loaded).log_probs([prefix])[0], uncached(loaded, prefix), atol=2e-4
    )


def test_a_level_is_one_pass_and_one_more_step_reads_only_the_new_tokens():
    model = adapt(tiny("gpt2"))
    shapes = positions_read(model)
    beam_search(model, [1, 2, 3], 4, width=3)
    assert shapes == [(1, 3), (3, 1), (3, 1), (3, 1)]
    shapes.clear()
    beam_search(model, [1, 2, 3], 5, width=3)
    assert shapes == [(3, 1)]


def test_changing_an_answer_does_not_change_the_next():
    model = adapt(tiny("gpt2"))
    model.log_probs([[1]])[:] = 0
    assert np.exp(model.log_probs([[1]])).sum() == pytest.approx(1, abs=1e-5)


def test_text_goes_round_and_partial_characters_show_as_bytes():
    model = adapt(tiny("gpt2"))
    ids = model.encode("a 学\n")
    assert model.decode([*ids, model.end_id]) == "a 学\n"
    assert [model.label(token) for token in ids] == ["a", "␣", "<E5>", "<AD>", "<A6>", "↵"]


@pytest.mark.parametrize("token", [-1, SIZE])
def test_an_id_outside_the_vocabulary_is_refused(token):
    with pytest.raises(UserError, match="0 to 256"):
        adapt(tiny("gpt2")).log_probs([[1, token]])


def test_too_long_a_source_is_refused():
    with pytest.raises(UserError, match="Shorten it"):
        Translator(tiny("t5"), "a" * 600)


def real(code):
    hub.download(hub.find(code))
    return hub.load(hub.find(code))


def generate(loaded, ids, steps, width, penalty=0.0):
    """The generated tokens and their summed log-probability, by transformers."""
    beams = {"num_beams": width, "length_penalty": penalty, "early_stopping": "never"}
    output = loaded.model.generate(
        torch.tensor([ids]),
        max_new_tokens=steps,
        return_dict_in_generate=True,
        output_scores=True,
        **(beams if width > 1 else {}),
    )
    tokens = output.sequences[0, 1 if loaded.model.config.is_encoder_decoder else len(ids) :]
    if width > 1:
        return tokens.tolist(), float(output.sequences_scores[0]) * len(tokens) ** penalty
    scores = loaded.model.compute_transition_scores(
        output.sequences, output.scores, normalize_logits=True
    )
    return tokens.tolist(), float(scores.sum())


@pytest.fixture(scope="module")
def distilgpt2():
    return CausalModel(real("distilgpt2")), real("distilgpt2")


@pytest.mark.pretrained
@pytest.mark.parametrize("prompt", ["The man loves his", "Thanks for reading, and see you next"])
@pytest.mark.parametrize(("width", "penalty"), [(1, 0.0), (4, 0.0), (3, 1.0)])
def test_search_on_distilgpt2_gives_the_tokens_and_score_of_generate(
    distilgpt2, prompt, width, penalty
):
    model, peer = distilgpt2
    ids = model.encode(prompt)
    best = beam_search(model, ids, 12, width=width, length_penalty=penalty).best
    tokens, log_prob = generate(peer, ids, 12, width, penalty)
    assert list(best.tokens) == tokens
    assert best.log_prob == pytest.approx(log_prob, abs=2e-3)


@pytest.mark.pretrained
@pytest.mark.parametrize(
    ("temperature", "top_k", "top_p"), [(0.7, 50, 0.9), (1.5, 500, 0.5), (1.0, 5, 1.0)]
)
def test_the_filters_agree_with_the_logits_processors(distilgpt2, temperature, top_k, top_p):
    model, peer = distilgpt2
    ids = model.encode("Once upon a time there was a")
    processors = transformers.LogitsProcessorList(
        [
            transformers.TemperatureLogitsWarper(temperature),
            transformers.TopKLogitsWarper(top_k),
            transformers.TopPLogitsWarper(top_p),
        ]
    )
    expected = processors(None, torch.tensor(uncached(peer, ids))[None]).softmax(-1)[0].numpy()
    row = model.log_probs([ids])[0]
    probs = next_distribution(row, temperature=temperature, top_k=top_k, top_p=top_p).probs
    assert np.array_equal(probs > 0, expected > 0)
    np.testing.assert_allclose(probs, expected, atol=1e-4)


@pytest.mark.pretrained
def test_cached_and_uncached_rows_agree_on_distilgpt2(distilgpt2):
    model, peer = distilgpt2
    batch = [
        model.encode(text) for text in ("One day", "One day the king", "One day the king said")
    ]
    model.log_probs([prefix[:-1] for prefix in batch])
    np.testing.assert_allclose(
        model.log_probs(batch), [uncached(peer, p) for p in batch], atol=1e-3
    )


@pytest.mark.pretrained
def test_a_typed_end_marker_is_ordinary_text(distilgpt2):
    model, _ = distilgpt2
    assert model.decode(model.encode("a<|endoftext|>")) == "a<|endoftext|>"
    assert model.unknown("a<|endoftext|>龘") == []


@pytest.mark.pretrained
def test_smollm2_knows_the_capital_of_france():
    model = CausalModel(real("smollm2"))
    best = greedy(
        model, model.encode("Berlin is in Germany. Rome is in Italy. Paris is in"), 1
    ).best
    assert model.decode(best.tokens) == " France"


@pytest.mark.pretrained
def test_our_beam_search_translates_as_generate_does():
    loaded = real("translation")
    model = Translator(loaded, "translate English to German: The house is wonderful.")
    best = beam_search(model, [], 20, width=3, length_penalty=1.0).best
    assert model.decode(best.tokens) == "Das Haus ist wunderbar."
    assert list(best.tokens) == generate(loaded, model.source_ids, 20, 3, 1.0)[0]
    assert model.unknown("the 学") == ["学"]


@pytest.mark.pretrained
def test_the_repetition_penalty_on_distilgpt2_gives_the_tokens_of_generate(distilgpt2):
    model, peer = distilgpt2
    ids = model.encode("The man loves his")
    expected = peer.model.generate(torch.tensor([ids]), max_new_tokens=16, repetition_penalty=1.2)
    written = sample(model, ids, 16, temperature=0, repetition_penalty=1.2).path
    assert [*ids, *written.tokens] == expected[0].tolist()


@pytest.mark.pretrained
def test_distilgpt2_heals_a_prompt_that_stops_inside_a_token(distilgpt2):
    model, _ = distilgpt2
    writer, ids = heal(model, "The president of the United Sta")
    assert model.decode([*ids, *greedy(writer, ids, 1).best.tokens]).endswith("United States")
    assert heal(model, "The man loves his")[0] is model
