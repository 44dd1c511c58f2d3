import textwrap

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from core.corpus.look_alikes import usual_forms
from core.corpus.words import fold_words, join_words, split_words

PROSE = (
    "The miller had three sons and a grey cat, and he left the cat to the youngest of them. "
    "Nobody in Mr. Reed's village thought that this was fair! “What shall I do with you?” asked "
    "the boy. The cat, who had been to London and to York, asked for a pair of boots."
)
CHINESE = (
    "我喜欢吃西红柿，妹妹也喜欢吃番茄和土豆。她问：“明天我们学习什么？”老师没有回答这个问题。" * 4
)


def sentences(stream):
    return [
        [stream.vocabulary[word] for word in stream.sentence(index)]
        for index in range(stream.sentence_count)
    ]


def test_words_keep_their_inner_signs():
    expected = ["naïve", "don't", "well-known", "1,000.5", "--", "x", ",", "👩‍💻", "..."]
    assert sentences(split_words("naïve don't well-known 1,000.5 -- x, 👩‍💻...")) == [expected]


def test_chinese_is_segmented_and_other_scripts_inside_it_stay_whole():
    expected = ["我", "喜欢", "西红柿", "和", "番茄", "naïve", "学习"]
    assert sentences(split_words("我喜欢西红柿和番茄naïve学习")) == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("reser\xadvation wo\u2060rd", "reservation word"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("⼀个⼈⼯智能，ＧＤＰ增长１２．５％", "一个 人工智能 ， GDP 增长 12.5 %"),
        ("She slept _late_, in snake_case __", "She slept late , in snake_case"),
        ("a Ph.D. in the U.S., e.g. me", "a Ph.D. in the U.S. , e.g. me"),
        ("(see https://example.org/a_b?x=1).", "( see https://example.org/a_b?x=1 ) ."),
        ("Ask ann@example.org or www.example.org.", "Ask ann@example.org or www.example.org ."),
    ],
)
def test_look_alikes_markup_and_abbreviations_make_no_false_words(text, expected):
    assert sentences(split_words(text)) == [expected.split()]


@pytest.mark.parametrize("width", [30, 47, 72, 1000])
def test_sentences_do_not_depend_on_wrapping(width):
    found = sentences(split_words(textwrap.fill(PROSE, width)))
    assert [words[0] for words in found] == ["The", "Nobody", "“", "The"]
    assert " ".join(map(join_words, found)) == PROSE


@pytest.mark.parametrize("width", [17, 23, 40])
def test_wrapping_cuts_no_chinese_word(width):
    wrapped = "\n".join(CHINESE[at : at + width] for at in range(0, len(CHINESE), width))
    assert sentences(split_words(wrapped)) == sentences(split_words(CHINESE))
    assert split_words(CHINESE).sentence_count == 12


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("red green\nblue pink\nblack white", 3),
        ("the king eats . the queen sleeps . who runs ? nobody", 4),
        (f"A Title\n{PROSE}\nAnother Title\n{PROSE}", 10),
        ("A Title\n\nIt rains", 2),
        ("See Fig. 3 and vol. 4 of the U.S. report, p. 12. Dr. Ames said no. Nobody came.", 3),
        ("Use os.path, e.g. here. Alas! it broke.", 2),
    ],
)
def test_lists_headings_and_abbreviations(text, count):
    assert split_words(text).sentence_count == count


def test_folding_joins_cases_and_drops_punctuation_and_empty_sentences():
    folded = fold_words(split_words("Cats sleep.\n\n* * *\n\nDon’t wake cats, CATS don't mind!"))
    assert sentences(folded) == [
        ["cats", "sleep"],
        ["don't", "wake", "cats", "cats", "don't", "mind"],
    ]
    assert folded.vocabulary[:2] == ("cats", "don't")


def test_joining_spaces_words_as_a_writer_would():
    for text in ['He said, "Go (now)!" and left.', "我喜欢Python，你呢？"]:
        stream = split_words(text)
        assert join_words(stream.vocabulary[word] for word in stream.ids) == text


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("aAİ1 .?\"\n\n\r\x00\x1c\xa0学习。”-'\u0301\ud800", max_size=40) | st.text())
def test_nothing_but_whitespace_is_lost_and_ids_go_by_falling_count(text):
    text = usual_forms(text).replace("_", "")
    words = split_words(text)
    assert "".join(words.vocabulary[word] for word in words.ids) == regex.sub(r"\s", "", text)
    for stream in (words, fold_words(words)):
        assert len(set(stream.vocabulary)) == len(stream.vocabulary)
        assert list(stream.counts) == sorted(filter(None, stream.counts), reverse=True)
        assert all(sentences(stream))
        assert stream.bounds[-1] == len(stream.ids)
