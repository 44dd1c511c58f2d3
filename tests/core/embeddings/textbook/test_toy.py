import pytest

from core.embeddings.textbook.examples import PIECES, SENTENCES
from core.embeddings.textbook.toy import read_toy
from core.errors import UserError


def test_a_window_stops_at_the_end_of_its_sentence():
    toy = read_toy("The man loves his son. The cat eats.")
    contexts = [[toy.words[word] for word in window.context] for window in toy.windows(2)]
    assert contexts[4] == ["loves", "his"]
    assert contexts[5] == ["cat", "eats"]
    assert toy.ids[0] == toy.ids[5]


def test_unspaced_chinese_is_cut_into_words():
    assert read_toy("我喜欢西红柿").words == ("我", "喜欢", "西红柿")


@pytest.mark.parametrize("example", [*SENTENCES.values(), *PIECES.values()])
def test_each_example_holds_its_centre_word(example):
    assert example.centre in read_toy(example.text).words


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs a neighbour"),
        ("?!", "needs a neighbour"),
        ("alone", "needs a neighbour"),
        ("ha ha ha", "needs a neighbour"),
        ("a b c d e f g h i j k l m", "13 different words"),
        ("a b " * 40, "80 words long"),
        ("a " + "b" * 30, "at most 16 characters"),
    ],
)
def test_text_that_cannot_be_shown_is_refused_with_the_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        read_toy(text)
