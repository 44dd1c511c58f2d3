import pytest
from tokenizers import Tokenizer, models, pre_tokenizers

from core.bpe import judging, train_bpe
from core.bpe.compression import hold_out
from core.corpus.samples import load_sample
from core.corpus.words import split_words

TEXT = load_sample("tales-en").text


def exported(text, merges):
    return Tokenizer.from_str(train_bpe(text, merges=merges, unit="byte").to_json())


@pytest.mark.parametrize("other", [None, "Quite another text, of the king's. " * 50])
def test_our_curve_is_what_a_tokenizer_of_each_size_gives(other):
    training, test = hold_out(TEXT) if other is None else (TEXT, other)
    growth = judging.growth(TEXT, other, unit="char")
    for size in (growth.symbols, 300, 2000):
        tokens = len(train_bpe(training, vocabulary_size=size).encode(test))
        assert growth.at(size).characters_per_token == len(test) / tokens


def test_ours_overtakes_a_copy_of_itself_with_its_next_useful_merge():
    training, test = hold_out(TEXT)
    growth = judging.growth(TEXT, unit="byte")
    score = judging.score(exported(training, 400), TEXT)
    assert score == growth.at(256 + 400)
    size = growth.overtakes(score)
    assert growth.at(size - 1).tokens == score.tokens > growth.at(size).tokens
    assert growth.overtakes(judging.score(exported(test, 5000), TEXT)) is None


def test_a_long_text_is_scored_in_chunks_as_if_whole_and_can_be_stopped():
    tokenizer = exported(TEXT, 300)
    assert judging.score(tokenizer, "", TEXT).tokens == len(tokenizer.encode(TEXT).ids)
    assert judging.score(tokenizer, "", TEXT, on_progress=lambda _: True).stopped


def test_unknown_characters_are_counted():
    assert judging.growth(TEXT, "the 龘 龘", unit="char").at(100).unknowns == 2


def test_the_worst_words_are_those_in_most_pieces():
    vocabulary = {"[UNK]": 0, "the": 1, "a": 2, "##b": 3, "##c": 4}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    corpus = split_words("the the the the ab ab ab zoo zoo abc 123.")
    worst = judging.worst_words(tokenizer, corpus, spaced=True)
    assert [(word.word, word.times, len(word.tokens)) for word in worst] == [
        ("abc", 1, 3),
        ("ab", 3, 2),
        ("zoo", 2, 1),
    ]
