import random
from collections import Counter
from itertools import pairwise

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from core.corpus import scanner
from core.corpus.scanner import scan
from core.corpus.scanner_rules import CHARACTERS, GPT2, GPT2_PATTERN, WORDS

AWKWARD = [
    *"ab sStrevldm'’ 1٣.,-!\n\r\t\x00\x1c\x85\xa0\u3000学习。é\u0301👩\u200d\ud800〇",
    "  ",
    "'ll",
]
texts = st.one_of(st.lists(st.sampled_from(AWKWARD), max_size=40).map("".join), st.text())
seeded = settings(derandomize=True, deadline=None, max_examples=400)


def pieces_of(text, rule):
    pieces = scan(text, rule)
    distinct = [
        pieces.spellings[start:stop].tobytes().decode("utf-8", "surrogatepass")
        for start, stop in pairwise(pieces.offsets)
    ]
    found = [distinct[number] for number in pieces.order]
    assert list(zip(distinct, pieces.counts, strict=True)) == list(Counter(found).items())
    return found


@seeded
@given(texts)
def test_the_scanner_agrees_with_the_gpt2_pattern(text):
    assert pieces_of(text, GPT2) == regex.findall(GPT2_PATTERN, text)


@seeded
@given(texts)
def test_character_mode_splits_at_whitespace_and_between_kinds(text):
    runs = r"(?:[\p{L}\p{M}]+|\p{N}+|[^\s\p{L}\p{M}\p{N}]+) ?"
    assert pieces_of(text, CHARACTERS) == regex.findall(runs, regex.sub(r"\s+", " ", text + " "))


@seeded
@given(texts, st.sampled_from([GPT2, CHARACTERS, WORDS]))
def test_two_halves_give_the_same_pieces_as_one_pass(text, rule):
    whole = pieces_of(text, rule)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scanner, "WORTH_A_THREAD", 0)
        assert pieces_of(text, rule) == whole


def test_the_table_grows_and_tells_long_pieces_apart():
    generator = random.Random(0)
    words = ["".join(generator.choices("ab", k=generator.randint(1, 26))) for _ in range(30_000)]
    text = " ".join(words)
    assert pieces_of(text, GPT2) == regex.findall(GPT2_PATTERN, text)
