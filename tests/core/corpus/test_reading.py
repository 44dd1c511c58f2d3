import random
import textwrap
import tracemalloc
import unicodedata

import pytest

from core.bpe import train_bpe
from core.corpus import Corpus, Upload, read_corpus, read_files, read_pasted
from core.corpus.samples import load_sample
from core.corpus.words import split_words
from core.errors import UserError
from core.memory.corpus import reading_bytes

ENGLISH = "The café was “lovely” — a naïve little place.\n\nIt cost £5, and we didn’t mind.\n"
CHINESE = "从前有一个国王，他住在美丽的宫殿里。\n每天早上，他都到花园里散步，听鸟儿唱歌。\n"
TRADITIONAL = "從前有一個國王，他住在美麗的宮殿裡。\n每天早上，他都到花園裡散步，聽鳥兒唱歌。\n"
PNG = b"\x89PNG\r\n\x1a\n" + random.Random(0).randbytes(2000)


def notices(corpus):
    return " ".join(map(str, corpus.notices))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((ENGLISH, name) for name in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be")),
        *((CHINESE, name) for name in ("utf-8", "gbk", "gb18030", "utf-16", "utf-32")),
        (TRADITIONAL, "big5"),
    ],
)
def test_any_encoding_and_line_end_give_the_clean_text(text, encoding, line_end):
    assert read_corpus(text.replace("\n", line_end).encode(encoding), "a.txt").text == text


@pytest.mark.parametrize(
    "text",
    [
        "# Title\n\n  **x** $x$ <b>a</b>  \t\n\n\n```\ncode\n```",
        "c++ and a+AGE-b, ~{ab~} too\x0c\n",
        "龘 👩‍💻 no\xa0break \uf92c 30 µm ＧＤＰ می\u200cخواهم",
    ],
)
def test_a_clean_file_comes_back_as_it_is(text):
    corpus = read_corpus(text.encode(), "notes.txt")
    assert (corpus.text, corpus.notices) == (text, ())


def test_the_encoding_is_judged_on_the_whole_file():
    text = "plain words\n" * 30_000 + ENGLISH
    assert read_corpus(text.encode("cp1252"), "a.txt").text == text


def test_a_guessed_encoding_is_called_a_guess_and_can_be_overridden():
    data = "Zażółć gęślą jaźń".encode("cp1250")
    assert "guess" in notices(read_corpus(data, "a.txt"))
    chosen = read_corpus(data, "a.txt", encoding="cp1250")
    assert (chosen.text, chosen.sources[0].encoding) == ("Zażółć gęślą jaźń", "cp1250")


def test_a_damaged_byte_is_counted():
    corpus = read_corpus(CHINESE.encode() + b"\xff", "a.txt", encoding="utf-8")
    assert corpus.text == CHINESE + "�"
    assert "(1 of them)" in notices(corpus)


def test_accents_stored_apart_rejoin_their_letters():
    assert read_corpus(unicodedata.normalize("NFD", ENGLISH).encode(), "a.txt").text == ENGLISH


def test_control_characters_are_removed_with_a_notice():
    corpus = read_corpus(f"{ENGLISH * 9}\x1b[31mred\x1b[0m\0".encode(), "a.log")
    assert corpus.text == f"{ENGLISH * 9}red"
    assert "control characters" in notices(corpus)


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a.txt", "empty"),
        (b"\xef\xbb\xbf \r\n\t", "a.txt", "empty"),
        (b"... !!! ???", "a.txt", "no words"),
        (b"  don't!\n", "a.txt", "one word"),
        ("你好。".encode(), "a.txt", "one word"),
        (PNG, "a.txt", "an image"),
        (b'<?xml version="1.0"?>\n<svg><text>Two words</text></svg>', "logo", "an image"),
        (b"Some words", "a.mp3", "sound"),
        (b"Rar!", "a.rar", "use zip"),
        (PNG[8:], "a.csv", "binary"),
        (b"PK\x03\x04" + PNG, "a.xlsx", "damaged"),
        (b"{\\rtf1\\ansi Some words}", "a.txt", "plain text"),
        (b"\xd0\xcf\x11\xe0" + PNG, "a.docx", "password"),
    ],
)
def test_bad_input_is_refused_by_name_and_cause(data, name, cause):
    with pytest.raises(UserError, match=f"{name}.*{cause}"):
        read_corpus(data, name)


@pytest.mark.parametrize(("encoding", "cause"), [("utf-8", "binary"), ("klingon", "no encoding")])
def test_a_wrong_override_is_refused(encoding, cause):
    with pytest.raises(UserError, match=cause):
        read_corpus(CHINESE.encode("gbk"), "a.txt", encoding=encoding)


def test_unspaced_chinese_is_more_than_one_word():
    assert read_pasted("我爱自然语言处理", "pasted").text == "我爱自然语言处理"


def test_the_limit_is_exact_and_holds_for_the_sum_of_files():
    data = b"a b " * 250_000
    assert len(read_corpus(data, "a.txt", max_bytes=1_000_000).text) == 1_000_000
    with pytest.raises(UserError, match=r"too large: 1\.1 MB, and the limit is 1 MB"):
        read_files([Upload(data, "a.txt"), Upload(b"c", "b.txt")], max_bytes=1_000_000)
    with pytest.raises(UserError, match="too large"):
        read_pasted("学习" * 200, "pasted", max_bytes=1000)


def test_each_file_has_its_own_encoding_and_a_bad_one_is_named():
    files = [
        (ENGLISH.encode("cp1252"), "a.txt"),
        (PNG, "cat.png"),
        (CHINESE.encode("gbk"), "b.txt"),
    ]
    corpus = read_files([Upload(*file) for file in files])
    assert corpus.text == f"{ENGLISH}\n\n{CHINESE}"
    assert [source.name for source in corpus.sources] == ["a.txt", "b.txt"]
    assert "Left out: cat.png is an image" in notices(corpus)


def test_when_every_file_is_bad_each_is_named():
    with pytest.raises(UserError, match=r"a\.txt is empty.*b\.png is an image.*c\.txt is empty"):
        read_files([Upload(b"", "a.txt"), Upload(PNG, "b.png"), Upload(b" ", "c.txt")])


@pytest.mark.parametrize(("code", "width"), [("tales-en", 70), ("tales-zh", 30)])
def test_hard_wrapping_leaves_the_sentences_as_they_were(code, width):
    text = load_sample(code).text[:20_000].rpartition("\n\n")[0]
    lines = [textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n")]
    wrapped = read_corpus("\r\n".join(lines).encode(), "wrapped.txt").text
    assert wrapped.count("\n") > 1.3 * text.count("\n")
    expected = split_words(text).sentence_count
    assert split_words(wrapped).sentence_count == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (ENGLISH + "西红柿", "en"),
        ("用 Python 学习自然语言处理和 transformer 模型", "zh"),
        (ENGLISH * 50 + CHINESE * 5000, "zh"),
    ],
    ids=["a Chinese word in English", "English terms in Chinese", "an English preface"],
)
def test_the_language_is_that_of_most_words(text, language):
    assert Corpus(text, "a").language == language


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((ENGLISH, name) for name in ("utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32")),
        *((CHINESE, name) for name in ("gbk", "utf-16")),
    ],
)
def test_the_limit_is_the_same_however_the_text_was_saved(text, encoding, line_end):
    text *= 50
    data, size = text.replace("\n", line_end).encode(encoding), len(text.encode())
    assert read_corpus(data, "a.txt", max_bytes=size).text == text
    with pytest.raises(UserError, match="too large"):
        read_corpus(data, "a.txt", max_bytes=size - 1)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "It rains all day.\r\n" * 20_000 + "😀\x01"),
        ("a.csv", "text\n" + "go on\n" * 50_000),
        ("a.json", '{"data":[' + '{"a":"go"},' * 30_000 + "0]}"),
        ("a.jsonl", '{"id":1,"text":"It rains."}\n' * 15_000),
    ],
    ids=["text", "table", "nested", "lines"],
)
def test_reading_stays_within_its_estimate(name, text):
    uploads = [Upload(text.encode(), name, "utf-8")]
    tracemalloc.start()
    read_files(uploads)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < reading_bytes(uploads, 10**7) < 6 * peak


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
@pytest.mark.parametrize("lines", [20, 4000])
@pytest.mark.parametrize("share", [0, 0.1, 0.5, 0.9])
def test_one_lost_byte_spoils_no_more_than_its_line(encoding, lines, share):
    text = CHINESE * lines
    data = text.encode(encoding)
    at = data.index(b"\n", int(share * len(data))) + 6
    corpus = read_corpus(data[:at] + data[at + 1 :], "a.txt")
    pairs = zip(corpus.text.split("\n"), text.split("\n"), strict=True)
    assert sum(read != written for read, written in pairs) == 1
    assert "(1 of them)" in notices(corpus)


def test_utf8_is_found_after_a_long_stretch_of_ascii():
    text = "plain words\n" * 30_000 + CHINESE
    assert read_corpus(text.encode(), "a.txt").text == text


START, END = (f"*** {it} OF THE PROJECT GUTENBERG EBOOK\nA TALE ***" for it in ("START", "END"))
FOX, HEN = "The fox ran home.", "The hen slept late."


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        (f"A notice.\n{START}\n{FOX}\n\nThe _hen slept_ late.\n{END}\nA licence.", "Gutenberg"),
        (f"A notice.\n{START}\n\nProduced by volunteers\n\n{FOX}\n\n{HEN}", "Gutenberg"),
        (f"{FOX}\n\n{HEN}\nEnd of Project Gutenberg's Tale\n\n{END} A licence.", "Gutenberg"),
        (f"{START}\n{FOX}\n{END} A licence. {START}\n{HEN}\n{END}", "Gutenberg"),
        (f"{FOX}<|endoftext|>{HEN}\n<|endoftext|>\n", "end of a document"),
        (f"The \x1b[1;31mfox\x1b[0m\x1b[K ran home.\n\n{HEN}", "control"),
        ("The f\xadox ran ho\xad\nme.\n\nThe h\u200ben sl\u2060ept \u202alate.", "invisible"),
    ],
)
def test_what_is_no_part_of_the_text_is_left_out_of_files_and_pasted_text(saved, said):
    for corpus in read_corpus(saved.encode(), "a.txt"), read_pasted(saved, "pasted"):
        assert corpus.text.strip() == f"{FOX}\n\n{HEN}"
        assert said in notices(corpus)


def test_radicals_and_ligatures_become_the_characters_they_look_like():
    assert read_pasted("⼀个⼈ is ﬁne", "pasted").text == "一个人 is fine"


@pytest.mark.parametrize("text", ["aaabdaaabac", "".join(random.Random(0).choices("ACGT", k=5000))])
def test_a_text_without_spaces_goes_through_bpe(text):
    corpus = read_corpus(text.encode(), "dna.txt")
    tokenizer = train_bpe(corpus.text)
    ids = tokenizer.encode(corpus.text)
    assert len(ids) < 0.7 * len(text) and tokenizer.decode(ids).strip() == text
    assert text.startswith(corpus.opening)
