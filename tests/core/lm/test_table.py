import math

import pytest

from core.decoding import beam_search, greedy
from core.decoding.comparison import compare_with_greedy
from core.errors import UserError
from core.lm.table import Row, TableModel
from core.lm.table_examples import EXAMPLES


def spelled(model, path):
    return model.decode([0, *path.tokens]), round(math.exp(path.log_prob), 3)


@pytest.mark.parametrize(
    ("code", "greedy_text", "beam_text"),
    [
        ("like-zh", "我喜欢吃饭", "我喜欢学习"),
        ("like-en", "I like eating rice", "I like learning things"),
    ],
)
@pytest.mark.parametrize("steps", [2, 5])
def test_greedy_misses_the_likeliest_sentence(code, greedy_text, beam_text, steps):
    model = EXAMPLES[code].model()
    result = compare_with_greedy(model, model.encode(model.prompt), steps, width=2)
    assert spelled(model, result.greedy) == (greedy_text, 0.20)
    assert spelled(model, result.beam.best) == (beam_text, 0.36)
    assert "step 1 and finds a text 1.8× as likely" in str(result.verdict)


def test_the_five_token_program_stays_on_one():
    model = EXAMPLES["sine"].model()
    best = beam_search(model, model.encode("1"), steps=4, width=3).best
    assert model.decode(best.tokens) == "1 1 1 1"
    assert best.log_prob == pytest.approx(-0.381, abs=5e-4)
    assert len(model.notices()) == 5


@pytest.mark.parametrize("prompt_length", [1, 40])
@pytest.mark.parametrize(("penalty", "labels"), [(0, ["<end>"]), (1, ["a", "<end>"])])
def test_the_length_penalty_counts_generated_tokens_only(prompt_length, penalty, labels):
    model = EXAMPLES["ending"].model()
    prompt = model.encode("start " * prompt_length)
    best = beam_search(model, prompt, steps=2, width=2, length_penalty=penalty).best
    assert [model.label(token) for token in best.tokens] == labels


def test_a_wider_beam_is_not_always_better():
    model = EXAMPLES["wider"].model()
    result = compare_with_greedy(model, [0], 3, width=2)
    assert spelled(model, result.greedy) == ("The cat sat down", 0.144)
    assert spelled(model, result.beam.best) == ("The dog dug holes", 0.105)
    assert str(result.verdict).startswith("Greedy wins")


def test_changing_one_number_flips_the_winner():
    rows = EXAMPLES["like-zh"].model().rows
    edited = [row._replace(probability=0.4) if row.token == "习" else row for row in rows]
    model = TableModel(edited, separator="")
    assert spelled(model, beam_search(model, [0], steps=2, width=2).best) == ("我喜欢吃饭", 0.2)
    assert "“学” add up to 0.5" in str(*model.notices())


def test_a_prompt_is_read_by_longest_token_and_the_rest_is_unknown():
    chinese, english = EXAMPLES["like-zh"].model(), EXAMPLES["like-en"].model()
    assert chinese.decode(greedy(chinese, chinese.encode("我喜欢睡"), 3).best.tokens) == "觉"
    assert chinese.unknown("我喜欢猫") == ["猫"]
    assert english.unknown("I like artists") == ["artists"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "0 rows"),
        ([Row("a", " ", 0.5)], "two tokens"),
        ([Row("a", "b", 1.5)], "between 0 and 1"),
        ([Row("a", "b", math.nan)], "between 0 and 1"),
        ([Row("a", "b", 0.5)] * 2, "Row 2 repeats"),
    ],
)
def test_a_bad_table_names_its_fault(rows, cause):
    with pytest.raises(UserError, match=cause):
        TableModel(rows)
