import random

import pytest

from core.bpe import train_bpe
from core.bpe.occurrences import index_words, occurrences


def look_up(text, label, **options):
    tokenizer = train_bpe(text, **options)
    return occurrences(tokenizer, index_words(tokenizer, text), tokenizer.labels.index(label))


def written(example):
    return "".join(f"[{part}]" if marked else part for part, marked in example.parts).strip()


def test_a_token_is_found_inside_the_longer_tokens_that_took_it():
    found = look_up("hug " * 5 + "pug " * 5 + "pun " * 12, "pu", merges=3)
    assert [(written(one), one.times) for one in found.examples] == [("[pu]n", 12), ("[pu]g", 5)]
    assert (found.total, found.unmerged, found.words) == (17, 5, 2)


@pytest.mark.parametrize("unit", ["char", "byte"])
def test_the_counts_are_those_of_the_encoded_corpus(unit):
    text = "".join(random.Random(0).choices("aabc学 ", k=3000))
    tokenizer = train_bpe(text, merges=40, unit=unit)
    index, final = index_words(tokenizer, text), tokenizer.encode(text)
    for token in range(tokenizer.vocabulary_size):
        found = occurrences(tokenizer, index, token, most=2)
        when_made = tokenizer.first(max(token + 1 - len(tokenizer.alphabet), 0)).encode(text)
        assert (found.total, found.unmerged) == (when_made.count(token), final.count(token))
        assert bool(found.examples) == bool(found.total)


def test_a_byte_marks_the_character_that_it_is_part_of():
    found = look_up("大学生", "<AD>", merges=0, unit="byte")
    assert [written(one) for one in found.examples] == ["大[学]生"]


def test_a_text_without_spaces_gives_short_excerpts():
    found = look_up("".join(random.Random(0).choices("ACGT", k=20_000)), "G", merges=200)
    assert (found.words, len(found.examples)) == (1, 24)
    assert all("[G" in written(one) and len(written(one)) < 60 for one in found.examples)
    assert len(written(look_up("a" * 100_000, "a").examples[0])) < 60


@pytest.mark.parametrize("unit", ["char", "byte"])
def test_a_line_is_the_corpus_with_the_token_marked(unit):
    text = "".join(random.Random(1).choices("aabc学é ", k=2000)).replace("  ", " ,").strip()
    tokenizer = train_bpe(text, merges=60, unit=unit)
    index = index_words(tokenizer, text)
    for token in range(len(tokenizer.alphabet), tokenizer.vocabulary_size):
        lines = occurrences(tokenizer, index, token).lines
        assert 0 < len(set(lines)) == len(lines) <= 3
        for line in lines:
            (match,) = (span.text for span in line if span.mark)
            assert tokenizer.spell(token).strip() in match.encode()
            assert len(match.encode()) <= len(tokenizer.spell(token)) + 4
            assert "".join(span.text for span in line).strip("…") in text


def test_the_lines_of_a_word_come_from_both_ends_of_the_corpus():
    found = look_up("I thought so.\n" + "filler " * 50 + "No\nthought", "g", merges=0)
    assert [(line[0].text[-7:], line[2].text[:5]) for line in found.lines] == [
        ("I thou", "ht so"),
        ("No thou", "ht"),
    ]


@pytest.mark.parametrize("unit", ["char", "byte"])
def test_a_word_is_listed_once_whether_or_not_a_space_touches_it(unit):
    found = look_up("Weston, (Weston) Weston best  best", "s", merges=0, unit=unit)
    assert [(written(one), one.times) for one in found.examples] == [("We[s]ton", 3), ("be[s]t", 2)]
    assert found.words == 2
