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
