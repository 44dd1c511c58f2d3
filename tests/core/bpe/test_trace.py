from contextlib import nullcontext
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.bpe import Tokenizer, train_bpe
from core.bpe.alphabet import Alphabet
from core.bpe.compression import sizes_by_merge
from core.bpe.rules import tokenizer_from_rules
from core.bpe.trace import spans_by_merge, trace_encoding
from core.errors import UserError

seeded = settings(derandomize=True, deadline=None, max_examples=80)
texts = st.text("aab c学", min_size=1, max_size=40).filter(str.strip)
units = st.sampled_from(["char", "byte"])


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ("(e,s) (es,t) (h,i)", "highest", "hi g h est </w>"),
        ("e s, es t; h+i", "highest", "hi g h est </w>"),
        ("(b,c) (a,b)", "abc", "a bc </w>"),
        ("(a,a)", "aaa", "aa a </w>"),
        ("(a,a)", "aaaa", "aa aa </w>"),
        ("（学，习）（学习，</w>）", "学习", "学习</w>"),
        ("", "ab", "a b </w>"),
    ],
)
def test_typed_rules_apply_by_rank(rules, text, expected):
    tokenizer = tokenizer_from_rules(rules, text)
    assert " ".join(tokenizer.tokenize(text)) == expected


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("(a,b,c)", "two parts"),
        ("a", "two parts"),
        ("(es,t)", "no earlier"),
        ("a b, a b", "already"),
        ("(a,1)", "never apply: letters, digits"),
        ("(a,b) (ab,!)", "Rule 2 can never apply"),
        ("(</w>,a)", "follows its end"),
        ("(a,</w>) (a</w>,b)", "follows its end"),
        ("(b,c) (a,b) (ab,c)", r"cut abc as a \+ bc"),
        ("(a,a) (a,aa)", r"cut aaa as aa \+ a"),
    ],
)
def test_a_bad_rule_is_named(rules, cause):
    with pytest.raises(UserError, match=cause):
        tokenizer_from_rules(rules)


@seeded
@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), max_size=4))
def test_a_rule_is_refused_exactly_when_it_applies_to_no_word(picks):
    tokens, pairs = ["?", " ", "a", "b"], []
    for left, right in picks:
        pair = (2 + left % (len(tokens) - 2), 2 + right % (len(tokens) - 2))
        if len(token := tokens[pair[0]] + tokens[pair[1]]) <= 4 and token not in tokens:
            tokens.append(token)
            pairs.append(pair)
    every_word = " ".join("".join(word) for n in range(1, 7) for word in product("ab", repeat=n))
    unchecked = Tokenizer(Alphabet("char", "ab"), np.array(pairs, np.int32).reshape(-1, 2))
    all_apply = (np.diff(sizes_by_merge(unchecked, every_word)) < 0).all()
    with nullcontext() if all_apply else pytest.raises(UserError, match="never apply"):
        tokenizer_from_rules(" ".join(f"({tokens[a]},{tokens[b]})" for a, b in pairs))


def test_the_trace_says_why_an_entry_is_stale():
    changed = tokenizer_from_rules("(b,c) (a,b)")
    steps = trace_encoding(changed, "abc").steps
    assert [step.kind for step in steps] == ["linked", "merged", "pair_changed"]
    assert [changed.labels[token] for token in steps[2].found] == ["a", "bc"]
    absorbed = trace_encoding(tokenizer_from_rules("(a,b) (b,c)"), "abc").steps
    assert absorbed[2].kind == "left_absorbed"


@seeded
@given(texts, texts, units)
def test_the_trace_ends_in_the_bulk_ids_and_its_heap_adds_up(corpus, text, unit):
    tokenizer = train_bpe(corpus, merges=20, unit=unit)
    trace = trace_encoding(tokenizer, text)
    assert trace.ids == tokenizer.encode(text)
    for before, step in pairwise(trace.steps):
        if step.popped:
            pushed = [entry for entry in step.neighbours if entry.rank >= 0]
            assert step.popped == min(before.heap)
            assert step.heap_size == before.heap_size - 1 + len(pushed)


@seeded
@given(texts, texts, units)
def test_the_preview_at_step_k_is_the_text_under_k_merges(corpus, text, unit):
    tokenizer = train_bpe(corpus, merges=15, unit=unit)
    spans = spans_by_merge(tokenizer, trace_encoding(tokenizer, text))
    for step in range(len(tokenizer.pairs) + 1):
        expected = tokenizer.first(step).encode(text)
        assert [span.token for span in spans if span.born <= step < span.dies] == expected


def test_bytes_know_their_character():
    trace = trace_encoding(train_bpe("a", merges=0, unit="byte"), "龘👩")
    assert trace.characters == ("龘", "", "", "👩", "", "", "")
