import subprocess
import sys

import pytest
from tokenizers import Tokenizer, models, pre_tokenizers

from core import hub
from core.bpe import compare, train_bpe
from core.corpus.words import split_words

CORPUS = "the cat sat on the mat"


def test_bytes_know_everything_and_spend_three_on_a_chinese_character():
    cut = compare.as_bytes("a 学")
    assert cut.labels == ("a", "␣", "<E5>", "<AD>", "<A6>")
    assert (cut.unknowns, cut.vocabulary_size, cut.characters_per_token) == (0, 256, 0.6)


def test_a_new_word_is_unknown_to_words_but_not_to_its_pieces():
    words = split_words(CORPUS)
    by_word = compare.as_words("the hat", words)
    assert by_word.labels == ("the", "hat") and by_word.ids == (0, None)
    assert compare.as_characters("the hat", words).unknowns == 0
    assert compare.as_bpe("the hat", train_bpe(CORPUS, merges=5)).unknowns == 0


def test_a_new_character_is_unknown_unless_bpe_starts_from_bytes():
    assert compare.as_characters("a学", split_words(CORPUS)).unknowns == 1
    assert compare.as_bpe("a学", train_bpe(CORPUS, merges=5)).unknowns == 1
    assert compare.as_bpe("a学", train_bpe(CORPUS, merges=5, unit="byte")).unknowns == 0


def test_an_empty_text_has_no_tokens():
    cut = compare.as_words("", split_words(CORPUS))
    assert cut.ids == () and cut.characters_per_token == 0


def test_a_foreign_byte_tokenizer_is_labelled_as_ours_is():
    ours = train_bpe("学习 学习 naïve\n\ttext " * 3, merges=12, unit="byte")
    text = "学习 naïve 龘\n" + "".join(map(chr, range(256)))
    assert compare.as_pretrained(text, Tokenizer.from_str(ours.to_json())) == compare.as_bpe(
        text, ours
    )


def test_wordpiece_marks_continuations_and_counts_its_unknowns():
    tokenizer = Tokenizer(models.WordPiece({"[UNK]": 0, "hug": 1, "##s": 2}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    cut = compare.as_pretrained("hugs pug", tokenizer)
    assert cut.labels == ("hug", "##s", "?") and cut.ids == (1, 2, None)


def test_comparing_needs_no_torch():
    code = "import sys, core.hub, core.bpe.compare; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.pretrained
def test_the_real_tokenizers_have_their_known_sizes_and_chinese_costs_more():
    for entry, size in zip(hub.TOKENIZERS, (50_257, 30_522, 49_152), strict=True):
        hub.download(entry)
        tokenizer = hub.load_tokenizer(entry)
        english = compare.as_pretrained("I love natural language processing.", tokenizer)
        assert (english.vocabulary_size, len(english.ids)) == (size, 6)
        assert len(compare.as_pretrained("我爱自然语言处理。", tokenizer).ids) > 8
