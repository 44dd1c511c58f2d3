"""Both compiled encoders give the textbook's tokens."""

import random

import numpy as np
import pytest

from core.bpe import Tokenizer, textbook, train_bpe
from core.bpe.alphabet import Alphabet, Symbols
from core.bpe.encoder import WORTH_A_TRIE, encode_pieces
from core.bpe.longest_match import LONGEST_WORD, build_trie
from core.corpus.scanner import offsets_of


def assert_both_equal_the_textbook(tokenizer, words):
    ranks = {tuple(pair): rank for rank, pair in enumerate(tokenizer.pairs.tolist())}
    expected = [textbook.encode(word, ranks, len(tokenizer.alphabet)) for word in words]
    symbols = Symbols(np.concatenate(words, dtype=np.int32), offsets_of([*map(len, words)]))
    for trie in (None, build_trie(tokenizer.ranks, tokenizer.pairs, tokenizer.lengths)):
        ids, offsets = encode_pieces(tokenizer.ranks, trie, symbols)
        assert [word.tolist() for word in np.split(ids, offsets[1:-1])] == expected


@pytest.mark.parametrize("letters", ["a", "ab", "abc"])
def test_any_list_of_rules_even_with_tokens_that_can_never_appear(letters):
    draw, alphabet = random.Random(0), Alphabet("char", letters)
    for merges in range(60):
        pairs = {}
        while len(pairs) < merges:
            known = range(2, len(alphabet) + len(pairs))
            pairs[min(draw.choices(known, k=3)), min(draw.choices(known, k=3))] = None
        tokenizer = Tokenizer(alphabet, np.array(list(pairs), np.int32).reshape(-1, 2))
        words = [draw.choices(range(2, len(alphabet)), k=size) for size in range(1, 40)]
        assert_both_equal_the_textbook(tokenizer, words)


def test_tokens_and_words_on_both_sides_of_the_tries_limit():
    sizes = range(LONGEST_WORD - 2, LONGEST_WORD + 3)
    tokenizer = train_bpe("\n".join("a" * size for size in sizes), unit="byte")
    assert tokenizer.lengths.max() > LONGEST_WORD
    assert_both_equal_the_textbook(tokenizer, [[*b"a" * size] for size in [*sizes, 1, 999]])


def test_a_long_text_is_encoded_as_its_lines_are():
    draw = random.Random(0)
    lines = ["".join(draw.choices("的一是不了学习生，ab", k=3000)) + "\n" for _ in range(40)]
    tokenizer = train_bpe("".join(lines[:3]), unit="byte")
    assert len("".join(lines).encode()) > 2 * WORTH_A_TRIE
    assert tokenizer.encode("".join(lines)) == [i for line in lines for i in tokenizer.encode(line)]
