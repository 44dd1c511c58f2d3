import numpy as np
import pytest

from core.bpe import train_bpe
from core.decoding import beam_search, greedy
from core.lm.healing import find_cut, heal
from core.lm.ngram_text import train_token_ngram

ENGLISH = "It is a truth well known. It is a trap. She was a queen. She was always late.\n" * 40
CHINESE = "孙悟空举起金箍棒。猪八戒举起钉钯。孙悟空大笑。\n" * 40


def model_of(text, unit):
    tokenizer = train_bpe(text, unit=unit, merges=200)
    return train_token_ngram(tokenizer.stream(text), tokenizer)


def written(model, writer, prompt, steps=4):
    return model.decode([*prompt, *greedy(writer, prompt, steps).best.tokens])


@pytest.mark.parametrize("unit", ["char", "byte"])
@pytest.mark.parametrize(
    ("text", "prompt", "expected"),
    [(ENGLISH, "It is a tru", "It is a truth well"), (CHINESE, "孙悟空举起金", "孙悟空举起金箍棒")],
    ids=["en", "zh"],
)
def test_a_prompt_that_stops_inside_a_token_is_continued(text, prompt, expected, unit):
    model = model_of(text, unit)
    assert not written(model, model, model.encode(prompt)).startswith(expected)
    assert written(model, *heal(model, prompt)).startswith(expected)


@pytest.mark.parametrize("unit", ["char", "byte"])
@pytest.mark.parametrize("prompt", ["She was a", "It is a truth", "", "龘"])
def test_a_prompt_that_ends_on_a_whole_word_is_left_alone(prompt, unit):
    model = model_of(ENGLISH, unit)
    assert heal(model, prompt) == (model, model.encode(prompt))


@pytest.mark.parametrize("unit", ["char", "byte"])
@pytest.mark.parametrize("text", [ENGLISH, CHINESE], ids=["en", "zh"])
def test_wherever_a_prompt_stops_every_beam_keeps_its_text(text, unit):
    model = model_of(text, unit)
    prompts = {text[:length].strip() for length in range(1, 24)}
    assert any(find_cut(model, prompt).rest for prompt in prompts)
    for prompt in prompts:
        writer, ids = heal(model, prompt)
        assert np.exp(writer.log_probs([ids])).sum() == pytest.approx(1)
        for path in beam_search(writer, ids, 2).hypotheses:
            assert model.decode([*ids, *path.tokens]).startswith(prompt)
