import math

import numpy as np
import pytest

from core.corpus.concordance import MATCH, index_tokens
from core.corpus.words import split_words
from core.lm.ngram_evidence import explain
from core.lm.ngram_text import train_word_ngram


def evidence_of(text, prompt, word, order=3):
    words = split_words(text)
    model = train_word_ngram(words, order=order)
    return explain(model.ngram, index_tokens(words), model.encode(prompt), *model.encode(word))


def test_a_seen_trigram_shows_its_counts_and_lines():
    evidence = evidence_of(
        "The cat sat. A cat sat down. The cat ran. The cat sat up.", "The cat", "sat"
    )
    assert [(term.count, term.total) for term in evidence.terms[:2]] == [(2, 3), (3, 4)]
    assert not evidence.backed_off
    assert evidence.terms[0].share == pytest.approx((2 - evidence.discount) / 3)
    marked = [[span.text for span in line if span.mark == MATCH] for line in evidence.lines]
    assert marked == [["The cat sat"], ["The cat sat"]]


@pytest.mark.parametrize(("prompt", "total"), [("The cat", 1), ("zorblat cat", 0)])
def test_an_unseen_trigram_backs_off(prompt, total):
    evidence = evidence_of("The cat sat. A cat ran.", prompt, "ran")
    assert evidence.backed_off
    assert (evidence.terms[0].total, evidence.terms[0].share) == (total, 0)
    assert [span.text for span in evidence.lines[0] if span.mark == MATCH] == ["cat ran"]


@pytest.mark.parametrize("order", [1, 2, 3, 5])
def test_the_counts_are_a_recount_and_the_shares_add_up_to_the_models_probability(order):
    generator = np.random.default_rng(order)
    lines = (generator.choice(["ab", "cd", "ef"], generator.integers(1, 7)) for _ in range(40))
    words = split_words("\n\n".join(" ".join(line) for line in lines))
    model, index = train_word_ngram(words, order=order), index_tokens(words)
    end = model.end_id
    sentences = [(end, *words.sentence(it).tolist(), end) for it in range(words.sentence_count)]
    seen = [(each[:at], each[at]) for each in sentences for at in range(1, len(each))]
    for _ in range(60):
        prefix = generator.integers(0, end + 1, generator.integers(0, 6)).tolist()
        token = int(generator.integers(0, end + 1))
        evidence = explain(model.ngram, index, prefix, token)
        assert evidence.probability == pytest.approx(math.exp(model.log_probs([prefix])[0, token]))
        for term in evidence.terms:
            size = len(term.context)
            followers = [it for before, it in seen if before[::-1][:size] == term.context[::-1]]
            assert (term.count, term.total) == (followers.count(token), len(followers))
