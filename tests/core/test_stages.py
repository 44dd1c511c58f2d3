import random

import pytest

from core import stages
from core.bpe import train_bpe
from core.corpus.samples import load_sample
from core.corpus.words import split_words
from core.lm.ngram_text import train_word_ngram


@pytest.mark.parametrize(
    ("code", "sentence"),
    [("tales-en", "The  cat , it's </w> asleep."), ("tales-zh", "小猫 在睡觉。")],
)
def test_a_tokens_span_covers_the_characters_that_it_spells(code, sentence):
    tokenizer = train_bpe(load_sample(code).text + " </w>", merges=1000)
    letters = "".join(sentence.split())
    tokens = stages.tokens_of(sentence, tokenizer)
    assert [letters[token.span.start : token.span.end] for token in tokens] == [
        tokenizer.decode([token.id]) for token in tokens
    ]
    assert tokens[-1].span.end == len(letters)


def test_an_unknown_character_takes_one_place():
    tokens = stages.tokens_of("a龘b", train_bpe("a b"))
    assert [(token.span.start, token.span.end) for token in tokens] == [(0, 1), (1, 2), (2, 3)]


def test_a_character_belongs_to_the_token_that_holds_its_first_byte():
    tokens = stages.tokens_of("a\u3000学b", train_bpe("a b", unit="byte", merges=0))
    assert [token.span.end - token.span.start for token in tokens] == [1, 0, 1, 0, 0, 1]


def test_words_are_found_past_the_marks_that_are_not_words():
    words = stages.words_of("I _do_ mind.", [["I", "do", "mind", "."]])
    assert ["I_do_mind."[word.span.start : word.span.end] for word in words] == [
        word.text for word in words
    ]


def test_each_word_is_predicted_from_the_words_before_it_in_its_sentence():
    model = train_word_ngram(split_words("We like tea. " * 30 + "We like rain. " * 10))
    _, like, rain, _, we = stages.predictions_of([["We", "like", "rain", "."], ["We"]], model)
    assert min(like.probability, we.probability) > 0.9
    assert (rain.likeliest, rain.probability) == ("tea", pytest.approx(0.25, abs=0.03))


def test_the_model_writes_on_from_the_first_two_words():
    model = train_word_ngram(split_words("We like hot tea. " * 30))
    written = stages.continuations_of(["We", "like", "rain"], model, seed=0)
    assert (written.prompt, written.searched) == ("We like", " hot tea.")


def test_another_sentence_is_a_whole_sentence_of_the_text():
    sentences = [f"The {word} was asleep in the sun all day." for word in ("cat", "dog", "hen")]
    text, rng = " ".join(sentences), random.Random(0)
    assert {stages.another_sentence(text, rng) for _ in range(30)} == set(sentences)
