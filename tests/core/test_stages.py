import random

import pytest

from core import journey
from core.corpus.samples import load_sample
from core.corpus.words import fold_words, split_words


@pytest.mark.parametrize(
    ("code", "sentence"),
    [("tales-en", "The  cat , it's </w> asleep."), ("tales-zh", "小猫 在睡觉。")],
)
def test_a_tokens_span_covers_the_characters_that_it_spells(code, sentence):
    tokenizer = journey.small_tokenizer(load_sample(code).text + " </w>")
    letters = "".join(sentence.split())
    tokens = journey.tokens_of(sentence, tokenizer)
    assert [letters[token.span.start : token.span.end] for token in tokens] == [
        tokenizer.decode([token.id]) for token in tokens
    ]
    assert tokens[-1].span.end == len(letters)


def test_an_unknown_character_takes_one_place():
    tokens = journey.tokens_of("a龘b", journey.small_tokenizer("a b"))
    assert [(token.span.start, token.span.end) for token in tokens] == [(0, 1), (1, 2), (2, 3)]


def test_each_word_is_predicted_from_the_words_before_it():
    model = journey.small_model("We like tea. " * 30 + "We like rain. " * 10)
    _, like, rain, _ = journey.predictions_of(["We", "like", "rain", "."], model)
    assert like.probability > 0.9
    assert (rain.likeliest, rain.probability) == ("tea", pytest.approx(0.25, abs=0.03))


def test_the_model_writes_on_from_the_first_two_words():
    model = journey.small_model("We like hot tea. " * 30)
    written = journey.continuations_of(["We", "like", "rain"], model, seed=0)
    assert (written.prompt, written.searched) == ("We like", " hot tea.")


def test_the_models_read_no_further_than_the_excerpt():
    text = "We like tea. " * (journey.EXCERPT // 13 + 1) + "We like zebras."
    assert journey.small_model(text).unknown("We like zebras") == ["zebras"]


def test_another_sentence_is_a_whole_sentence_of_the_text():
    sentences = [f"The {word} was asleep in the sun all day." for word in ("cat", "dog", "hen")]
    text, rng = " ".join(sentences), random.Random(0)
    assert {journey.another_sentence(text, rng) for _ in range(30)} == set(sentences)


def test_next_door_words_are_counted_within_sentences():
    stream = fold_words(split_words("We like tea. We like rain. We sing."))
    counts = journey.next_door_counts(stream, ["like", "we"]).reshape(2, 2, -1)
    names = ["edge", *stream.vocabulary]
    found = [{names[i]: n for i, n in enumerate(side) if n} for row in counts for side in row]
    assert found == [{"we": 2}, {"tea": 1, "rain": 1}, {"edge": 3}, {"like": 2, "sing": 1}]


def test_the_nearest_word_has_the_same_role_and_not_only_the_same_topic():
    space = journey.small_vectors(load_sample("en").text, seed=0)
    the, cat, on = journey.meanings_of(["the", "cat", "on"], space)
    assert the.nearest in {"a", "an", "my", "our", "his", "her", "their", "your"}
    assert cat.nearest in {"dog", "cow", "horse", "sheep", "duck", "hen", "goat", "pig"}
    assert on.nearest in {"at", "in", "by", "beside", "behind", "under"}
