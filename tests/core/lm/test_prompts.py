import pytest

from core.bpe import train_bpe
from core.corpus.words import split_words
from core.decoding import greedy
from core.decoding.comparison import compare_with_greedy
from core.lm.ngram_text import train_token_ngram, train_word_ngram
from core.lm.prompts import (
    beam_clearly_wins,
    corpus_prompts,
    find_beam_wins,
    prefixes_that_end_alike,
)
from core.lm.table import Row, TableModel

TEXT = (
    "We like eating rice. We like eating noodles. We like eating greens. " * 4
    + "We like learning things. " * 10
    + "They always sleep late. " * 5
)


def test_prompts_are_the_commonest_openings():
    assert corpus_prompts(split_words(TEXT), count=2) == ["We like", "We like eating"]


def test_only_the_prompt_on_which_greedy_loses_is_found():
    words = split_words(TEXT)
    wins = find_beam_wins(train_word_ngram(words), corpus_prompts(words), steps=2, width=2)
    assert wins.prompts == ("We like",)


@pytest.mark.parametrize(
    ("rival", "then", "is_clear"), [("b", 1.0, True), (",", 1.0, False), ("b", 0.5, False)]
)
def test_a_comma_or_a_narrow_margin_is_no_clear_loss(rival, then, is_clear):
    rows = [("go", "a", 0.6), ("go", rival, 0.4), ("a", "x", 0.3), (rival, "y", then)]
    model = TableModel(Row(*row) for row in rows)
    result = compare_with_greedy(model, [0], 2, width=2)
    assert result.ratio > 1
    assert beam_clearly_wins(model, result) is is_clear


def test_prefixes_that_end_alike_begin_differently():
    text = "Old men sat in the sun. Old dogs sat in the sun. Two cats sat in the hall."
    pair = prefixes_that_end_alike(split_words(text))
    assert {prefix.split()[0] for prefix in pair} == {"Old", "Two"}
    assert pair[0].split()[-2:] == pair[1].split()[-2:]
    assert prefixes_that_end_alike(split_words("Too short.")) is None


def test_an_unknown_word_is_named_and_the_model_backs_off():
    model = train_word_ngram(split_words(TEXT))
    assert model.unknown("Zebras sleep") == ["Zebras"]
    assert model.decode(greedy(model, model.encode("Zebras sleep"), 5).best.tokens) == "late."
    assert model.encode(" ") == []


def test_a_prompts_last_sentence_is_read_as_a_sentence_start():
    model = train_word_ngram(split_words(TEXT))
    rows = model.log_probs([model.encode("They sleep. We"), model.encode("We")])
    assert (rows[0] == rows[1]).all()


@pytest.mark.parametrize("unit", ["char", "byte"])
@pytest.mark.parametrize(
    ("text", "prompt", "expected"),
    [
        (TEXT, "They always", "They always sleep late."),
        ("他说，今天下雨。" * 30, "他说，", "他说，今天下雨。"),
    ],
)
def test_an_ngram_on_bpe_tokens_continues_a_prompt(unit, text, prompt, expected):
    tokenizer = train_bpe(text, merges=40, unit=unit)
    model = train_token_ngram(tokenizer.stream(text), tokenizer, order=4)
    ids = model.encode(prompt)
    assert model.decode([*ids, *greedy(model, ids, 30).best.tokens]) == expected
    assert model.unknown(prompt + " 龘") == (["龘"] if unit == "char" else [])


def test_a_prompt_is_cut_into_words_as_the_corpus_was():
    words = split_words("闰土月亮来了。闰土月亮走了。", word_list=["闰土月亮"])
    model = train_word_ngram(words)
    assert model.unknown("闰土月亮来了") == []
    assert model.label(model.encode("闰土月亮")[0]) == "闰土月亮"


def test_a_word_that_the_corpus_taught_stays_whole_in_a_prompt():
    lines = [
        f"{a}魏连殳{b}。" for a in ("我看", "他问", "今天", "听说", "于是") for b in "说来走笑哭"
    ]
    model = train_word_ngram(split_words("\n".join(lines)))
    assert [model.label(token) for token in model.encode("魏连殳")] == ["魏连殳"]
