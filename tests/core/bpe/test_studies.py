"""What the pages work out from a trained tokenizer."""

import csv
import io
import random
from itertools import pairwise

import pytest

from core.bpe import train_bpe
from core.bpe.by_hand import merge_by_hand
from core.bpe.compression import held_out_compression, hold_out, sizes_by_merge
from core.bpe.milestones import milestones
from core.bpe.quiz import questions
from core.bpe.vocabulary import (
    family_tree,
    find_tokens,
    matching_tokens,
    merges_csv,
    vocabulary_csv,
)
from core.bpe.word_table import word_table
from core.corpus.samples import load_sample
from core.errors import UserError

HUG = "hug " * 5 + "pug " * 5 + "pun " * 12
NOISE = "".join(random.Random(0).choices("aabcde ", k=3000))


def test_choosing_as_bpe_would_replays_its_training():
    trained = train_bpe(NOISE, merges=25)
    made = merge_by_hand(NOISE, trained.pairs.tolist())
    assert [turn.chosen.times for turn in made.turns] == [merge.count for merge in trained.merges]
    assert all(turn.chosen == turn.best for turn in made.turns)
    assert made.size == trained.history.sizes[-1]


def test_other_choices_are_set_against_bpes():
    made = merge_by_hand(HUG, [(6, 4), (5, 7), (6, 2)])
    assert made.tokenizer.labels[-3:] == ("un", "pun", "ug")
    assert (made.turns[0].chosen.times, made.turns[0].best.times) == (12, 17)
    assert made.size == len(made.tokenizer.encode(HUG))


def test_a_pair_that_does_not_occur_cannot_be_chosen():
    with pytest.raises(UserError, match="Choice 2"):
        merge_by_hand(HUG, [(6, 4), (6, 4)])


def test_the_word_table_follows_the_merges():
    tokenizer, table = train_bpe(HUG), word_table(HUG, "char", size=2)
    table = table.merged(tokenizer, 1)
    rows = [([tokenizer.labels[t] for t in tokens], times) for tokens, times in table.rows([1, 0])]
    assert rows == [(["pu", "n", "</w>"], 12), (["h", "u", "g", "</w>"], 5)]
    assert table.distinct == 3
    end, h = tokenizer.labels.index("</w>"), tokenizer.labels.index("h")
    assert table.holding(end, h) == []  # they are neighbours only across two rows


def test_questions_follow_the_seed():
    tokenizer, table = train_bpe(NOISE, merges=100), word_table(NOISE, "char")
    asked = questions(tokenizer, table, seed=1)
    assert asked == questions(tokenizer, table, seed=1) != questions(tokenizer, table, seed=2)
    assert len({question.answer for question in asked}) > 1
    assert questions(train_bpe("a"), word_table("a", "char")) == []


@pytest.mark.parametrize("unit", ["char", "byte"])
@pytest.mark.parametrize("sample", ["hug", "tales-en", "tales-zh"])
def test_every_question_can_be_worked_out_from_its_words(sample, unit):
    text = load_sample(sample).text
    tokenizer = train_bpe(text, merges=100, unit=unit)
    asked = questions(tokenizer, word_table(text, unit), count=60)
    assert len(asked) >= (2 if sample == "hug" else 8)
    for question in asked:
        merge = tokenizer.merges[question.step]
        assert question.options[question.answer] == (merge.left, merge.right, merge.count)
        assert not merge.tied
        counted = [
            sum(times * list(pairwise(word)).count(pair[:2]) for word, times in question.words)
            for pair in question.options
        ]
        assert tuple(counted) == question.in_words
        assert all(0 < n <= pair.times for n, pair in zip(counted, question.options, strict=True))
        assert counted.pop(question.answer) > max(counted)


def test_two_runs_are_matched_token_by_token():
    small, large = train_bpe(HUG, merges=2), train_bpe(HUG, merges=4)
    assert matching_tokens(large, small).tolist() == [*range(small.vocabulary_size), -1, -1]
    in_bytes = train_bpe(HUG, unit="byte")
    match = matching_tokens(large, in_bytes)[large.labels.index("pun</w>")]
    assert in_bytes.labels[match] == "␣pun"


def test_sizes_by_merge_equal_encoding_with_fewer_merges():
    tokenizer, other = train_bpe(NOISE[:1000], merges=30), NOISE[1000:] + " aaaaaaa xyz"
    shorter = (tokenizer.first(step) for step in range(31))
    assert sizes_by_merge(tokenizer, other).tolist() == [len(one.encode(other)) for one in shorter]


def test_held_out_words_are_not_trained_on():
    words = [f"w{number}" for number in range(2000)]
    training, held_out = hold_out(" ".join(words))
    assert sorted(training.split() + held_out.split()) == sorted(words)
    assert len(held_out.split()) == pytest.approx(200, abs=20)
    with pytest.raises(UserError, match="too short"):
        held_out_compression("ab", unit="char", vocabulary_size=10)


def test_an_ending_that_spells_a_word_is_not_the_first_whole_word():
    text = "the " * 20 + "she " * 9 + "he "
    tokenizer = train_bpe(text)
    assert "he</w>" in tokenizer.labels[: tokenizer.labels.index("the</w>")]
    assert "The first whole word: the" in [str(name) for _, name in milestones(tokenizer)]


def test_search_puts_exact_matches_first_and_ignores_marks():
    tokenizer = train_bpe(HUG)
    assert [tokenizer.labels[token] for token in find_tokens(tokenizer, "PU")][:2] == [
        "pu",
        "pun</w>",
    ]
    assert find_tokens(tokenizer, "w") == []


def test_a_family_trees_leaves_spell_the_token():
    def leaves(family):
        return [leaf for part in family.parts for leaf in leaves(part)] or [family.token]

    tokenizer = train_bpe(HUG)
    family = family_tree(tokenizer, tokenizer.labels.index("pun</w>"))
    assert [tokenizer.labels[leaf] for leaf in leaves(family)] == ["p", "u", "n", "</w>"]
    huge = train_bpe("a" * 5000)
    assert len(leaves(family_tree(huge, huge.vocabulary_size - 1))) <= 8


def test_spreadsheets_hold_every_row_and_no_formula():
    tokenizer = train_bpe('=+ =+ 学习 "\n', unit="byte")
    merges, vocabulary = (
        list(csv.DictReader(io.StringIO(export(tokenizer).decode("utf-8-sig"))))
        for export in (merges_csv, vocabulary_csv)
    )
    assert [int(row["count"]) for row in merges] == [merge.count for merge in tokenizer.merges]
    assert [row["token"].removeprefix("'") for row in vocabulary] == list(tokenizer.labels)
    assert merges[0]["token"] == "'=+"
