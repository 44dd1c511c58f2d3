from collections import Counter

import pytest

from core.corpus.concordance import CONTEXT, MATCH, index_folded_words
from core.corpus.samples import load_sample
from core.corpus.words import fold_words, split_words
from core.embeddings import train_embeddings
from core.embeddings.evidence import shared_contexts


def explained(text, word, **options):
    written = split_words(text)
    stream = fold_words(written)
    trained = train_embeddings(stream, dim=16, **options)
    return stream, shared_contexts(trained, index_folded_words(stream, written), word)


def recount(stream, word, window):
    counts = Counter()
    for number in range(stream.sentence_count):
        words = [stream.vocabulary[token] for token in stream.sentence(number)]
        for at in (at for at, each in enumerate(words) if each == word):
            counts.update(words[max(at - window, 0) : at] + words[at + 1 : at + 1 + window])
    return counts


@pytest.mark.parametrize(("sample", "word"), [("tales-en", "king"), ("tales-zh", "他")])
def test_counts_equal_a_recount_and_each_line_marks_both_words(sample, word):
    stream, found = explained(load_sample(sample).text, word, window=2, epochs=5)
    assert len(found.by_neighbour) == 10 and any(found.by_neighbour.values())
    for other, contexts in found.by_neighbour.items():
        counts = [recount(stream, each, 2) for each in (word, other)]
        for context in contexts:
            assert context.counts == tuple(counted[context.word] for counted in counts)
            for each, lines in zip((word, other), context.lines, strict=True):
                marked = {(span.mark, span.text.lower()) for span in lines[0]}
                assert {(MATCH, each), (CONTEXT, context.word)} <= marked


def test_a_telling_context_comes_before_one_that_every_word_has():
    text = "The doctor Ash came. The doctor Elm left. " * 5 + "The cat came. The dog left. " * 30
    _, found = explained(text, "Ash", window=2)
    assert [context.word for context in found.by_neighbour["elm"]] == ["doctor", "the"]


def test_a_word_built_from_ngrams_has_no_contexts():
    assert explained("red green blue", "greed", method="fasttext")[1] is None
