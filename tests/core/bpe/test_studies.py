"""What the pages work out from a trained tokenizer."""

import csv
import io
import random

import pytest

from core.bpe import Tokenizer, train_bpe
from core.bpe.by_hand import merge_by_hand
from core.bpe.compression import held_out_compression, hold_out, sizes_by_merge
from core.bpe.milestones import milestones
from core.bpe.quiz import questions
from core.bpe.vocabulary import family_tree, find_tokens, merges_csv, vocabulary_csv
from core.bpe.word_table import word_table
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
    rows = [[tokenizer.labels[token] for token in row] for row in table.rows(tokenizer, 1)]
    assert rows == [["pu", "n", "</w>"], ["h", "u", "g", "</w>"]]
    assert (table.counts, table.left_out) == ((12, 5), 1)


def test_questions_follow_the_seed_and_their_answer_is_the_next_merge():
    tokenizer = train_bpe(NOISE, merges=100)
    asked = questions(tokenizer, seed=1)
    assert asked == questions(tokenizer, seed=1) != questions(tokenizer, seed=2)
    assert len({question.answer for question in asked}) > 1
    for question in asked:
        merge = tokenizer.merges[question.step]
        assert question.options[question.answer] == (merge.left, merge.right, merge.count)
        assert bool(question.tied) == merge.tied
    assert questions(train_bpe("a")) == []


def test_sizes_by_merge_equal_encoding_with_fewer_merges():
    tokenizer, other = train_bpe(NOISE[:1000], merges=30), NOISE[1000:] + " aaaaaaa xyz"
    shorter = (Tokenizer(tokenizer.alphabet, tokenizer.pairs[:step]) for step in range(31))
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
    assert "The first whole word: the" in [str(name) for _, name in milestones(tokenizer, text)]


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
