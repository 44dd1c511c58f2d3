"""The remedies for repeats, against transformers' `generate` on one small random GPT-2."""

import numpy as np
import pytest

from core.decoding import Fate, beam_search, greedy, sample, with_endings
from core.decoding.repeats import repeating_tokens, without_repeats

SIZE, STEPS = 12, 14
PROMPT = [3, 4, 3]


class Network:
    end_id = None

    def __init__(self):
        import torch
        import transformers

        torch.manual_seed(0)
        sizes = {"n_embd": 16, "n_layer": 1, "n_head": 2, "initializer_range": 0.3}
        config = transformers.GPT2Config(
            vocab_size=SIZE, bos_token_id=None, eos_token_id=None, **sizes
        )
        self.torch, self.model = torch, transformers.GPT2LMHeadModel(config).eval()

    def logits(self, prefixes):
        return self.model(self.torch.tensor(prefixes)).logits[:, -1].detach().numpy()

    def log_probs(self, prefixes):
        return self.torch.tensor(self.logits(prefixes)).log_softmax(-1).numpy()

    def generate(self, **options):
        output = self.model.generate(self.torch.tensor([PROMPT]), max_new_tokens=STEPS, **options)
        return tuple(output[0, len(PROMPT) :].tolist())


@pytest.fixture(scope="module")
def network():
    return Network()


@pytest.mark.parametrize("width", [1, 3])
@pytest.mark.parametrize("size", [2, 3])
def test_the_ban_gives_the_tokens_of_generate(network, width, size):
    banned = beam_search(network, PROMPT, STEPS, width=width, no_repeat_ngram=size).best
    assert banned.tokens == network.generate(num_beams=width, no_repeat_ngram_size=size)
    assert banned != beam_search(network, PROMPT, STEPS, width=width).best


@pytest.mark.parametrize("penalty", [1.3, 3.0])
def test_the_penalty_gives_the_tokens_of_generate(network, penalty):
    writer = with_endings(network, "continue")
    written = sample(writer, PROMPT, STEPS, temperature=0, repetition_penalty=penalty).path
    assert written.tokens == network.generate(repetition_penalty=penalty)
    assert written.tokens != network.generate()


def test_a_networks_logits_do_not_bring_back_a_forbidden_token(network):
    drawn = sample(without_repeats(network, 1), PROMPT, SIZE, temperature=3).path.tokens
    assert sorted(drawn) == sorted(set(range(SIZE)) - set(PROMPT))


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_the_banned_tokens_are_those_of_transformers(size):
    import torch
    from transformers import NoRepeatNGramLogitsProcessor

    generator = np.random.default_rng(size)
    for length in range(1, 30):
        text = generator.integers(0, 3, length).tolist()
        scores = NoRepeatNGramLogitsProcessor(size)(torch.tensor([text]), torch.zeros(1, 3))
        assert repeating_tokens(text, size) == np.flatnonzero(scores[0].isinf()).tolist()


def test_a_level_records_what_only_the_ban_kept_out(random_model):
    model = random_model(0, size=5)
    search = greedy(model, [], 12, no_repeat_ngram=2)
    text = search.best.tokens
    for step, level in enumerate(search.levels):
        favourite = (*text[:step], int(model.row(text[:step]).argmax()))
        expected = [] if favourite == text[: step + 1] else [favourite]
        assert [path.tokens for path in level.paths(Fate.BANNED)] == expected
    assert any(level.banned for level in search.levels)
