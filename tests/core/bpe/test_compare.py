import subprocess
import sys

import pytest
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from core import hub
from core.bpe import compare, train_bpe
from core.bpe.foreign import read_tokenizer
from core.corpus.words import split_words
from core.errors import UserError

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


def bert():
    vocabulary = {"[UNK]": 0, "hug": 1, "##s": 2, "[CLS]": 3, "[SEP]": 4}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 4), ("[CLS]", 3))
    tokenizer.add_special_tokens(["[MASK]", "[SEP]"])
    return tokenizer


def test_wordpiece_shows_its_unknown_token_and_keeps_a_typed_marker_whole():
    cut = compare.as_pretrained("hugs pug [MASK] [SEP]", bert())
    assert cut.labels == ("hug", "##s", "[UNK]", "[MASK]", "[SEP]") and cut.ids == (1, 2, 0, 5, 4)
    assert [token.label for token in cut.tokens if token.kind == "added"] == ["[CLS]", "[SEP]"]
    assert (cut.unknowns, cut.vocabulary_size) == (1, bert().get_vocab_size())


def test_a_unigram_models_unknown_token_is_found():
    tokenizer = Tokenizer(models.Unigram([("a", -1.0), ("<unk>", 0.0)], unk_id=1))
    assert compare.as_pretrained("a学", tokenizer).tokens[1] == ("<unk>", 1, "unknown")


def test_a_file_gives_the_ids_of_tokenizers_with_no_padding_and_no_cut():
    saved, text = bert(), "hugs " * 20
    ids = saved.encode(text).ids
    saved.enable_truncation(8)
    saved.enable_padding(length=100)
    read = read_tokenizer(saved.to_str().encode(), "tokenizer.json")
    assert [token.id for token in compare.as_pretrained(text, read).tokens] == ids


@pytest.mark.parametrize("data", [b"", b"{}", b"\xff\xfe", b'{"model": {"type": "BPE"}}'])
def test_a_file_that_is_no_tokenizer_is_refused(data):
    with pytest.raises(UserError, match=r"mine\.json is not"):
        read_tokenizer(data, "mine.json")


def test_a_tokenizer_that_fails_on_a_text_says_so():
    tokenizer = Tokenizer(models.WordLevel({"a": 0}, unk_token="missing"))
    assert compare.as_pretrained("a", tokenizer).ids == (0,)
    with pytest.raises(UserError, match="failed on this text"):
        compare.as_pretrained("b", tokenizer)


def test_comparing_needs_no_torch():
    code = "import sys, core.hub, core.bpe.compare; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.pretrained
@pytest.mark.parametrize(
    ("code", "size", "marker", "knows_chinese"),
    [
        ("gpt2", 50_257, "<|endoftext|>", False),
        ("bert", 30_522, "[MASK]", False),
        ("smollm2", 49_152, "<|endoftext|>", False),
        ("bert-chinese", 21_128, "[MASK]", True),
        ("xlm-roberta", 250_002, "<mask>", True),
    ],
)
def test_the_real_tokenizers(code, size, marker, knows_chinese):
    entry = hub.find(f"{code}-tokenizer")
    hub.download(entry)
    tokenizer = hub.load_tokenizer(entry)
    assert compare.as_pretrained(marker, tokenizer).labels == (marker,)
    chinese = compare.as_pretrained("我爱自然语言处理。", tokenizer)
    assert chinese.vocabulary_size == size
    assert (len(chinese.ids) <= 9 and not chinese.unknowns) == knows_chinese
