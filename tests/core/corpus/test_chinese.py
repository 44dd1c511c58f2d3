"""The sentences are model-written, around names that jieba's dictionary lacks."""

import pytest
from opencc import OpenCC

from core.corpus.typed import look_up, split_like
from core.corpus.word_list import parse_word_list
from core.corpus.words import fold_words, split_words

FRAMES = [
    "{}走进了院子。",
    "大家都在等{}。",
    "昨天{}没有回家。",
    "母亲问{}为什么不说话。",
    "{}的朋友来了。",
    "我们看见{}站在门口。",
]
NAMES = ["子君", "闰土", "连殳", "单四嫂子", "阿Ｑ"]
STORY = "\n\n".join(frame.format(name) for name in NAMES for frame in FRAMES)


def words_of(stream):
    return [stream.vocabulary[word] for word in stream.ids]


def count(stream, word):
    return words_of(stream).count(word)


@pytest.mark.parametrize("name", ["子君", "闰土", "连殳", "单四嫂子", "阿Q"])
def test_a_name_that_recurs_stays_whole(name):
    assert count(split_words(STORY), name) == len(FRAMES)


def test_a_guess_that_does_not_recur_is_dropped():
    assert words_of(split_words("他在厨房里切菜。"))[2:4] == ["厨房", "里"]


def test_a_dictionary_entry_that_is_a_frequent_name_and_a_verb_is_split():
    stream = split_words("大圣回来了。" * 30 + "大圣笑道：好。" * 5)
    assert count(stream, "大圣") == 35


def test_a_verb_does_not_join_its_usual_object():
    assert count(split_words("妈妈在煮咖喱。他们也煮咖喱。" * 5), "咖喱") == 10


def test_traditional_text_is_cut_as_its_simplified_twin_and_shown_as_written():
    simplified = STORY.replace("Ｑ", "Q") + "你还记得我们去过的图书馆吗？这个问题很复杂。"
    traditional = OpenCC("s2tw").convert(simplified)
    twin, cut = words_of(split_words(simplified)), words_of(split_words(traditional))
    assert list(map(len, cut)) == list(map(len, twin))
    assert "".join(cut) == "".join(traditional.split())
    assert "圖書館" in cut


def test_segmented_text_keeps_its_words():
    text = "深度学习 是 机器学习 的 分支\n陆沉舟 喜欢 自然语言处理 。\n他 每天 都 在 看书 。"
    stream = split_words(text)
    assert words_of(stream) == text.split()
    assert words_of(split_like("陆沉舟喜欢深度学习", stream)) == ["陆沉舟", "喜欢", "深度学习"]


def test_spaces_in_place_of_commas_are_not_segmentation():
    assert "图书馆" in split_words("我今天去了图书馆 看了一本很好的书 明天还要去").vocabulary


@pytest.mark.parametrize(
    ("text", "listed", "expected"),
    [
        ("王大明确实来了", "王大明", "王大明 确实 来 了"),
        ("去图书馆看书", "图书／馆", "去 图书 馆 看书"),
        ("陆沉\n舟陆沉舟", "陆沉舟 陆沉", "陆沉舟 陆沉舟"),
        ("深度 学习 很 难", "深度学习", "深度学习 很 难"),
        ("New\nYork, new york, New Yorker", "new york", "New_York , new_york , New Yorker"),
        ("a (b) \U000f0000 c", "(b), /, \\", "a (b) \U000f0000 c"),
    ],
)
def test_the_word_list_keeps_words_whole_and_splits_them(text, listed, expected):
    stream = split_words(text, word_list=parse_word_list(listed))
    assert words_of(stream) == expected.split()
    assert len(set(stream.vocabulary)) == len(stream.vocabulary)


def test_typed_text_is_cut_as_the_corpus_was():
    corpus = split_words(STORY + "门口有树", word_list=["门/口"])
    expected = ["阿Q", "和", "单四嫂子", "在", "门", "口", "等", "连殳"]
    for known in corpus, fold_words(corpus):
        assert words_of(split_like("阿Ｑ和单四嫂子在门口等连殳", known)) == expected


@pytest.mark.parametrize(
    ("word", "said"),
    [
        ("阿Ｑ", "“阿Ｑ” occurs 6 times."),
        ("院子", "“院子” occurs only 5 times, and the minimum count is 6."),
        ("涓生", "“涓生” is in the corpus 2 times, but is read as 涓 / 生."),
        ("嫂子", "“嫂子” is in the corpus 6 times, but is read as 单四嫂子."),
        ("亲问", "“亲问” is in the corpus 5 times, but is read as 母亲 / 问."),
        ("Mr. Darcy", "“Mr. Darcy” is in the corpus 1 time, but is read as mr / darcy."),
        ("电脑", "“电脑” does not occur in the corpus."),
        ("子大", "“子大” does not occur in the corpus."),
        ("Darc", "“Darc” does not occur in the corpus."),
        ("", "“” does not occur in the corpus."),
    ],
)
def test_what_became_of_a_typed_word(word, said):
    folded = fold_words(split_words(STORY + "涓生到了。涓生走了。Mr. Darcy came."))
    assert str(look_up(word, folded).message(6)) == said


@pytest.mark.parametrize("name", ["九斤老太", "慰老爷"])
def test_a_name_made_of_rare_dictionary_words_stays_whole(name):
    story = "".join(frame.format(name) for frame in FRAMES)
    assert count(split_words(story), name) == len(FRAMES)
