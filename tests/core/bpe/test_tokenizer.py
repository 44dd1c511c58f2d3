import json
import random

import pytest
import regex
import tokenizers
from hypothesis import given, settings
from hypothesis import strategies as st

from core.bpe import train_bpe
from core.bpe.alphabet import alphabet_size
from core.errors import UserError

TEXT = "The cats don't sleep. 学习，学习！\nThe  naïve cat sleeps 1234 times.\n\n" * 3
seeded = settings(derandomize=True, deadline=None, max_examples=200)
texts = st.text() | st.text(TEXT)


@pytest.fixture(scope="module")
def in_bytes():
    return train_bpe(TEXT, merges=40, unit="byte")


@pytest.fixture(scope="module")
def exported(in_bytes):
    return tokenizers.Tokenizer.from_str(in_bytes.to_json())


@seeded
@given(texts | st.text("a\ud800\udc00"))
def test_bytes_restore_any_text_exactly(in_bytes, text):
    assert in_bytes.decode(in_bytes.encode(text)) == text


@seeded
@given(texts)
def test_hugging_face_gives_the_same_ids(in_bytes, exported, text):
    assert exported.encode(text).ids == in_bytes.encode(text)
    assert exported.decode(in_bytes.encode(text)) == text


def test_the_export_cuts_characters_from_every_plane_alike():
    codes = random.Random(0).sample([*range(0xD800), *range(0xE000, 0x34000)], 20_000)
    text = "a".join(map(chr, codes))
    ours = train_bpe(text, merges=500, unit="byte")
    assert tokenizers.Tokenizer.from_str(ours.to_json()).encode(text).ids == ours.encode(text)


@pytest.mark.parametrize("text", ["a</w>b ▁c @@ <unk>", "one\n\n two,three\tfour", "\ufffd x"])
def test_characters_restore_the_text_up_to_whitespace(text):
    tokenizer = train_bpe(text, merges=100)
    assert tokenizer.decode(tokenizer.encode(text)) == regex.sub(r"\s+", " ", text)
    assert tokenizer.unknown_id not in tokenizer.encode(text)
    assert len(set(tokenizer.labels)) == tokenizer.vocabulary_size


def test_an_unseen_character_is_unknown():
    tokenizer = train_bpe("ad ad", merges=0)
    labels = [tokenizer.labels[token] for token in tokenizer.encode("ab龘")]
    assert labels == ["a", "<unk>", "<unk>", "</w>"]


def test_labels_show_spaces_and_partial_characters():
    tokenizer = train_bpe("学 ␣\n", merges=0, unit="byte")
    labels = [tokenizer.labels[token] for token in tokenizer.encode("学 \n")]
    assert labels == ["<E5>", "<AD>", "<A6>", "␣", "↵"]
    merged = train_bpe("␣a↵b\ufffd", unit="byte")
    assert len(set(merged.labels)) == merged.vocabulary_size
    assert "\ufffd" not in "".join(merged.labels)


@pytest.mark.parametrize("unit", ["char", "byte"])
def test_a_stream_has_the_texts_ids_and_sentences(unit):
    tokenizer = train_bpe(TEXT, merges=30, unit=unit)
    stream = tokenizer.stream(TEXT)
    assert stream.ids.tolist() == tokenizer.encode(TEXT)
    first = [tokenizer.decode(stream.sentence(index)).strip() for index in range(2)]
    assert first == ["The cats don't sleep.", "学习，学习！"]
    assert stream.sentence_count == 9
    assert tokenizer.stream("").sentence_count == 0
    assert alphabet_size(TEXT, unit) == len(tokenizer.alphabet)


@pytest.mark.parametrize("unit", ["char", "byte"])
def test_two_threads_encode_as_training_merged(unit):
    text = "".join(random.Random(1).choices("abcdefg学 ", k=200_000))
    tokenizer = train_bpe(text, merges=3000, unit=unit)
    ids = tokenizer.encode(text)
    assert len(ids) == tokenizer.history.sizes[-1]
    assert tokenizer.decode(ids).split() == text.split()


def test_character_mode_writes_its_symbols_and_merges():
    saved = json.loads(train_bpe("ab", merges=1).to_json())
    assert saved == {"unit": "char", "symbols": ["<unk>", "</w>", "a", "b"], "merges": [[2, 3]]}


@pytest.mark.parametrize("token", [-1, 10_000])
def test_an_id_outside_the_vocabulary_is_refused(in_bytes, token):
    with pytest.raises(UserError, match="no token"):
        in_bytes.decode([token])
