import os
import random
import subprocess
import sys
import tracemalloc
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from core.bpe import textbook, train_bpe, training
from core.bpe.merge_loop import LEADERS
from core.corpus.scanner_rules import GPT2_PATTERN
from core.errors import UserError
from core.memory.bpe import training_bytes

HUG = "hug " * 5 + "pug " * 5 + "pun " * 12
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def regex_words(text, unit):
    """Each piece as symbol ids, and the size of the alphabet."""
    if unit == "byte":
        return [tuple(piece.encode()) for piece in regex.findall(GPT2_PATTERN, text)], 256
    symbols = [None, " ", *sorted(set(regex.sub(r"\s", "", text)))]
    runs = r"(?:[\p{L}\p{M}]+|\p{N}+|[^\s\p{L}\p{M}\p{N}]+) ?"
    pieces = regex.findall(runs, regex.sub(r"\s+", " ", text + " "))
    return [tuple(map(symbols.index, piece)) for piece in pieces], len(symbols)


def assert_equals_the_textbook(text, unit, merges):
    """Every step's leading pairs and length, the merges, and the encoding."""
    tokenizer = train_bpe(text, merges=merges, unit=unit)
    words, symbols = regex_words(text, unit)
    learned = textbook.train(Counter(words), symbols, merges)
    assert list(map(tuple, tokenizer.pairs.tolist())) == learned
    ranks = {pair: rank for rank, pair in enumerate(learned)}
    encoded = [token for word in words for token in textbook.encode(word, ranks, symbols)]
    for step in range(len(learned) + 1):
        counts = textbook.count_pairs(Counter(words))
        best = sorted(counts, key=lambda pair: (-counts[pair], pair))[:LEADERS]
        recorded = [row for row in tokenizer.history.leaders[step].tolist() if row[2]]
        assert recorded == [[*pair, counts[pair]] for pair in best]
        assert tokenizer.history.sizes[step] == sum(map(len, words))
        if step < len(learned):
            words = [textbook.merge(word, learned[step], symbols + step) for word in words]
    assert tokenizer.encode(text) == encoded == [token for word in words for token in word]


@seeded
@given(
    st.text("aaabbc  1.'\n学é", min_size=1, max_size=120).filter(str.strip),
    st.sampled_from(["char", "byte"]),
    st.integers(0, 60),
)
def test_every_step_equals_the_textbook(text, unit, merges):
    assert_equals_the_textbook(text, unit, merges)


@pytest.mark.parametrize("text", ["xy xyz yzw yz", "abababab aaaaaaa abcabcabc", HUG])
def test_overlapping_pairs_equal_the_textbook(text):
    assert_equals_the_textbook(text, "char", 30)


@pytest.mark.parametrize("min_count", [2, 9, 70, 5000])
def test_a_min_count_that_is_too_high_changes_no_merge(monkeypatch, min_count):
    start_training = training.start_training
    monkeypatch.setattr(
        training, "start_training", lambda *args: start_training(*args, min_count=min_count)
    )
    text = "".join(random.Random(min_count).choices("aaabbcde ", k=1500))
    assert_equals_the_textbook(text, "char", 150)


def test_hug_pug_pun_starts_with_p_u():
    tokenizer = train_bpe(HUG, merges=4)
    assert [merge.count for merge in tokenizer.merges] == [17, 12, 12, 10]
    assert tokenizer.labels[tokenizer.merges[0].token] == "pu"
    assert [merge.tied for merge in tokenizer.merges[:3]] == [False, True, False]


def test_a_tokenizer_prints_in_one_short_line():
    tokenizer = train_bpe(HUG, merges=4)
    assert repr(tokenizer) == "TrainedTokenizer(unit='char', vocabulary_size=11, merges=4)"
    assert repr(tokenizer.merges) == "<4 merges>"


def test_every_adjacent_position_counts():
    assert train_bpe("aaaa", merges=1).merges[-1].count == 3


def test_training_stops_early_and_says_why():
    tokenizer = train_bpe("ab", merges=100)
    assert len(tokenizer.merges) == 2
    assert "no pair is left" in str(tokenizer.stop_reason)
    assert not tokenizer.stopped


def test_vocabulary_size_counts_the_symbols():
    assert train_bpe(HUG, vocabulary_size=10).vocabulary_size == 10
    assert "already fill" in str(train_bpe(HUG, vocabulary_size=3).stop_reason)


def test_merges_do_not_depend_on_the_hash_seed():
    program = "from core.bpe import train_bpe; print(train_bpe('ab cd', merges=9).labels)"
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program],
            env=os.environ | {"PYTHONHASHSEED": seed},
            cwd=Path(__file__).parents[3],
        )
        for seed in "12"
    }
    assert len(outputs) == 1


def test_a_stopped_run_is_marked_and_is_a_prefix_of_the_full_one():
    text = "".join(random.Random(0).choices("abcdefgh ", k=20_000))
    stopped = train_bpe(text, merges=2000, on_progress=lambda progress: progress.fraction > 0)
    assert stopped.stopped
    assert 0 < len(stopped.merges) < 2000
    assert stopped.merges == train_bpe(text, merges=2000).merges[: len(stopped.merges)]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", {}, "empty"),
        (" \n", {}, "empty"),
        ("ab", {"merges": -1}, "merges"),
        ("ab", {"merges": 2.5}, "merges"),
        ("ab", {"merges": 10**9}, "merges"),
        ("ab", {"unit": "word"}, "unit"),
    ],
)
def test_bad_input_names_its_cause(text, options, cause):
    with pytest.raises(UserError, match=cause):
        train_bpe(text, **options)


@pytest.mark.parametrize("unit", ["char", "byte"])
@pytest.mark.parametrize(
    "text",
    ["a" * 1_000_000, "我爱自然语言处理。" * 5000, "".join(map(chr, range(0x9000, 0x4E00, -1)))],
    ids=["one letter", "one line", "each token longer than the last"],
)
def test_long_pieces_take_linear_memory(text, unit):
    train_bpe("warm up", unit=unit).encode("warm")
    tracemalloc.start()
    tokenizer = train_bpe(text, merges=32_000, unit=unit)
    restored, longest_label = (
        tokenizer.decode(tokenizer.encode(text)),
        max(tokenizer.labels, key=len),
    )
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert restored == text
    assert len(longest_label) < 400
    assert peak < 30_000_000 + 200 * len(text.encode())


def test_the_memory_estimate_follows_distinct_pieces_not_size():
    repeated = "the same words " * 100_000
    letters = np.random.default_rng(0).choice(list("abcdefghijklmno "), len(repeated))
    assert training_bytes("".join(letters), "byte") > 3 * training_bytes(repeated, "byte")
