import pytest

from core.corpus.opening import opening_sentence


@pytest.mark.parametrize(
    "text",
    [
        "Call os.path.join when x=1, and then look at it.",
        "<img src=x> **x** $x$ :red[x]",
        "我们 喜欢 用 Python 3.11 学习 自然 语言 。",
    ],
)
def test_the_sentence_is_spaced_as_it_was_written(text):
    assert opening_sentence(text) == text


def test_a_wrapped_sentence_is_put_on_one_line():
    assert opening_sentence("TITLE\n\nThe king had a\n  garden with a tree. It grew.") == (
        "The king had a garden with a tree."
    )
    assert opening_sentence("从前有一个国王，他住在宫\n殿里。") == "从前有一个国王，他住在宫殿里。"


@pytest.mark.parametrize(
    "front",
    [
        "The Strange Case Of The King And His Golden Garden.",
        "Copyright (c) 1811 by the heirs of its author, in London.",
        "一九二二年十二月三日，作者记于北京。",
    ],
)
def test_a_title_or_an_imprint_is_passed_over(front):
    sentence = "Mr. Reed walked through the garden with his sister."
    assert opening_sentence(f"{front}\n\n{sentence} It was late.") == sentence


def test_in_a_long_book_the_sentence_is_made_of_its_common_words():
    verse, usual = "混沌未分天地乱，茫茫渺渺无人见。", "师父和徒弟来到山前，看见一个妖精。"
    assert opening_sentence("序" * 300 + "\n\n" + verse + usual * 5000) == usual


def test_a_text_with_no_such_sentence_opens_on_a_short_beginning():
    assert opening_sentence("The lid leaks badly.\n\nIt boils fast.") == "The lid leaks badly."
    assert opening_sentence("GATTACAT" * 1000) == "GATTACAT" * 5
