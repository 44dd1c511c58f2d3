import random

import pytest

from core.bpe import train_bpe
from core.corpus.concordance import CONTEXT, MATCH, index_folded_words, index_tokens
from core.corpus.words import fold_words, split_words


def shown(line):
    brackets = {MATCH: "[{}]", CONTEXT: "<{}>"}
    return "".join(brackets.get(mark, "{}").format(text) for text, mark in line)


@pytest.mark.parametrize("seed", range(5))
def test_finds_what_a_search_of_each_sentence_finds(seed):
    draw = random.Random(seed)
    stream = split_words(" ".join(draw.choices(["a", "b", "c", "\n\n"], k=400)))
    index, ids = index_tokens(stream), stream.ids.tolist()
    sentences = list(zip(stream.bounds[:-1].tolist(), stream.bounds[1:].tolist(), strict=True))
    for length in (1, 2, 3):
        tokens = draw.choices(range(3), k=length)
        found = [
            (at, at == start, at + length == end)
            for start, end in sentences
            for at in range(start, end - length + 1)
            if ids[at : at + length] == tokens
        ]
        assert index.find(tokens).tolist() == [at for at, _, _ in found]
        assert index.find(tokens, first=True).tolist() == [at for at, first, _ in found if first]
        assert index.find(tokens, last=True).tolist() == [at for at, _, last in found if last]
    pairs = [
        (at, other)
        for start, end in sentences
        for at in range(start, end)
        for other in range(start, end)
        if ids[at] == 0 and 0 < abs(at - other) <= 2
    ]
    assert sorted(zip(*index.windows(0, 2), strict=True)) == pairs


def test_lines_of_folded_words_keep_case_and_punctuation():
    words = split_words("“Oh!” cried Mr. Darcy, at last. Nobody saw Darcy.")
    folded = fold_words(words)
    darcy, mr = map(folded.vocabulary.index, ["darcy", "mr"])
    index = index_folded_words(folded, words)
    assert list(map(shown, index.lines([darcy]))) == [
        "“Oh!” cried Mr. [Darcy], at last.",
        "Nobody saw [Darcy].",
    ]
    assert list(map(shown, index.lines_near(darcy, mr, 2))) == [
        "“Oh!” cried <Mr>. [Darcy], at last."
    ]


def test_a_long_sentence_is_cut_between_words_and_repeats_are_shown_once():
    words = split_words(("Long " + "winding " * 200 + "road " + "onward " * 200 + "end. ") * 3)
    (line,) = index_tokens(words).lines([words.vocabulary.index("road")])
    assert shown(line) == "…" + "winding " * 5 + "[road]" + " onward" * 6 + "…"


def test_a_byte_of_a_character_marks_the_whole_character():
    text = "我爱猫。"
    tokenizer = train_bpe(text, unit="byte", merges=0)
    index = index_tokens(tokenizer.stream(text), tokenizer)
    assert list(map(shown, index.lines(["猫".encode()[1]]))) == ["我爱[猫]。"]
