import os
import random
import subprocess
import sys
import tracemalloc
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from core.bpe import train_bpe, training
from core.bpe.merging import LEADERS
from core.corpus.scanner_rules import GPT2_PATTERN
from core.errors import UserError
from core.memory.bpe import training_bytes

HUG = "hug " * 5 + "pug " * 5 + "pun " * 12
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def naive_words(text, unit):
    """Each piece as symbol ids, and the size of the alphabet."""
    if unit == "byte":
        return [list(piece.encode()) for piece in regex.findall(GPT2_PATTERN, text)], 256
    symbols = [None, " ", *sorted(set(regex.sub(r"\s", "", text)))]
    runs = r"(?:[\p{L}\p{M}]+|\p{N}+|[^\s\p{L}\p{M}\p{N}]+) ?"
    pieces = regex.findall(runs, regex.sub(r"\s+", " ", text + " "))
    return [[symbols.index(symbol) for symbol in piece] for piece in pieces], len(symbols)


def naive_merge(word, pair, token):
    merged = []
    for symbol in word:
        if merged and (merged[-1], symbol) == pair:
            merged[-1] = token
        else:
            merged.append(symbol)
    return merged


def assert_equals_a_naive_recount(text, unit, merges):
    tokenizer = train_bpe(text, merges=merges, unit=unit)
    words, symbols = naive_words(text, unit)
    for step in range(merges + 1):
        counts = Counter(pair for word in words for pair in pairwise(word))
        best = sorted(counts, key=lambda pair: (-counts[pair], pair))[:LEADERS]
        recorded = [row for row in tokenizer.history.leaders[step].tolist() if row[2]]
        assert recorded == [[*pair, counts[pair]] for pair in best]
        assert tokenizer.history.sizes[step] == sum(map(len, words))
        if not best or step == merges:
            break
        words = [naive_merge(word, best[0], symbols + step) for word in words]
    assert len(tokenizer.merges) == step
    assert tokenizer.encode(text) == [token for word in words for token in word]


@seeded
@given(
    st.text("aaabbc  1.'\n学é", min_size=1, max_size=120).filter(str.strip),
    st.sampled_from(["char", "byte"]),
    st.integers(0, 60),
)
def test_every_step_equals_a_naive_recount(text, unit, merges):
    assert_equals_a_naive_recount(text, unit, merges)


@pytest.mark.parametrize("text", ["xy xyz yzw yz", "abababab aaaaaaa abcabcabc", HUG])
def test_overlapping_pairs_equal_a_naive_recount(text):
    assert_equals_a_naive_recount(text, "char", 30)


@pytest.mark.parametrize("floor", [2, 9, 70, 5000])
def test_a_floor_that_is_too_high_changes_no_merge(monkeypatch, floor):
    open_ledger = training.open_ledger
    monkeypatch.setattr(training, "open_ledger", lambda *args: open_ledger(*args, floor=floor))
    text = "".join(random.Random(floor).choices("aaabbcde ", k=1500))
    assert_equals_a_naive_recount(text, "char", 150)


def test_hug_pug_pun_starts_with_p_u():
    tokenizer = train_bpe(HUG, merges=4)
    assert [merge.count for merge in tokenizer.merges] == [17, 12, 12, 10]
    assert tokenizer.labels[tokenizer.merges[0].token] == "pu"
    assert [merge.tied for merge in tokenizer.merges[:3]] == [False, True, False]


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
