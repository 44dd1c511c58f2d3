"""Each card of the Merges and Encoding guides does what it says, in each language."""

import pytest
import regex

from core.bpe import Tokenizer, train_bpe
from core.bpe.by_hand import merge_by_hand
from core.bpe.trace import trace_encoding
from core.corpus import read_corpus
from core.corpus.samples import load_sample
from core.corpus.words import split_words
from core.locales import chinese
from ui.encoding import settings as encoding
from ui.encoding.judge import results
from ui.encoding.settings import CHINESE, ENGLISH
from ui.encoding.steps import tokenizer_and_text
from ui.frame.lessons import apply_card, find_card, lesson
from ui.frame.settings import CARD, LANGUAGE
from ui.frame.workspace import Workspace
from ui.merges import by_hand
from ui.merges.held_out import held_out
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer import settings as tokenizer_settings
from ui.shared.tokenizer.results import tokenizer


def notice(workspace):
    """The card's words as its reader sees them."""
    english = str(find_card(workspace.get(CARD)).notice)
    return chinese()[english] if workspace.get(LANGUAGE) == "zh" else english


def is_in_notice(workspace, tokens):
    written = " ".join(tokens).removesuffix(" </w>")
    return written in notice(workspace).replace("｜", " ")


def test_the_pair_in_two_words_wins_with_17_and_a_tie_follows(try_card):
    workspace = try_card("merges.hug")
    trained = tokenizer(workspace)
    first, second = trained.merges[:2]
    assert is_in_notice(workspace, [trained.labels[first.left], "+", trained.labels[first.right]])
    assert (first.count, second.count, second.tied) == (17, 12, True)


def test_the_natural_order_leaves_more_tokens_than_bpes(try_card):
    workspace = try_card("merges.by-hand")
    made = merge_by_hand(by_hand.text(workspace), by_hand.choices(workspace))
    assert regex.search(r"\W+".join(made.tokenizer.labels[-3:]), notice(workspace))
    assert (made.size, train_bpe(by_hand.text(workspace), merges=3).history.sizes[-1]) == (54, 47)


def test_the_parts_that_the_card_names_are_tokens_of_its_sentence(try_card):
    workspace = try_card("merges.affixes")
    trained = tokenizer(workspace)
    assert workspace.get(tokenizer_settings.STEP) >= len(trained.merges)
    named = regex.findall(r"(?<=-)\w+|\w+(?=-)|(?<=“)\w+", notice(workspace))
    assert len(named) >= 4 and set(named) <= set(trained.tokenize(workspace.get(SENTENCE)))


def test_three_bytes_become_a_character_and_then_a_word(try_card):
    trained = tokenizer(try_card("merges.bytes"))
    character, word = trained.labels.index("学"), trained.labels.index("学习")
    assert trained.spell(character) == bytes.fromhex("E5 AD A6")
    assert trained.parts(word)[0] == character


def assert_the_training_text_pulls_ahead(workspace):
    curves = held_out(workspace)
    assert abs(curves.training[30] / curves.held_out[30] - 1) < 0.05
    late = len(curves.training) // 2
    gains = [curve[-1] - curve[late] for curve in (curves.training, curves.held_out)]
    assert gains[0] > 1.5 * gains[1]


def test_late_merges_help_mostly_the_training_text(try_card):
    assert_the_training_text_pulls_ahead(try_card("merges.held-out"))


def test_the_first_pair_of_the_word_is_merged_last(try_card):
    workspace = try_card("encoding.highest")
    rules, text = tokenizer_and_text(workspace)
    first, second, last = (step.popped.position for step in trace_encoding(rules, text).steps[1:])
    assert first == second > last == 0
    assert is_in_notice(workspace, rules.tokenize(text))


def test_the_card_opens_while_the_stale_entry_is_on_the_heap(try_card):
    workspace = try_card("encoding.stale")
    rules, text = tokenizer_and_text(workspace)
    shown, following = trace_encoding(rules, text).steps[workspace.get(encoding.STEP) :]
    (entry,) = shown.heap
    assert is_in_notice(workspace, [rules.labels[entry.left], "+", rules.labels[entry.right]])
    assert following.kind == "pair_changed"
    assert is_in_notice(workspace, rules.tokenize(text))


def test_overlaps_go_left_to_right(try_card):
    workspace = try_card("encoding.overlap")
    rules, text = tokenizer_and_text(workspace)
    assert [len(token) for token in rules.tokenize(text) if token != "</w>"] == [2, 1, 2, 2]
    assert all(is_in_notice(workspace, rules.tokenize(word)) for word in text.split())


def test_bytes_spell_what_characters_cannot(try_card):
    workspace = try_card("encoding.bytes")
    trained, text = tokenizer_and_text(workspace)
    assert (len(trained.pairs), len(trained.encode(text))) == (0, 14)
    assert trained.decode(trained.encode(text)) == text
    workspace.set(tokenizer_settings.UNIT, "char")
    assert set(Tokenizer.tokenize(*tokenizer_and_text(workspace))) == {"<unk>", "</w>"}


def test_the_other_language_costs_more(try_card):
    workspace = try_card("encoding.cost")
    trained = tokenizer(workspace)
    own, other = (CHINESE, ENGLISH) if workspace.get(LANGUAGE) == "zh" else (ENGLISH, CHINESE)
    assert len(trained.encode(other)) > len(trained.encode(own))


def test_8000_merges_need_far_fewer_tokens_than_500(try_card):
    workspace = try_card("merges.sizes")
    a, b, sentence = tokenizer(workspace.pinned), tokenizer(workspace), workspace.get(SENTENCE)
    assert (len(a.merges), len(b.merges)) == (500, 8000)
    assert len(b.encode(sentence)) < 0.7 * len(a.encode(sentence))
    assert set(a.labels) < set(b.labels)
    words = [word for word in split_words(sentence).vocabulary if word.isalpha()]
    whole = {label.removeprefix("␣") for label in a.tokenize(sentence)}
    assert sum(word not in whole for word in words) > len(words) / 2


def test_a_larger_vocabulary_gains_less_and_less(try_card):
    growth, _ = results(try_card("encoding.judge"), [])
    sizes = growth.symbols, (growth.symbols + growth.largest) // 2, growth.largest
    first, middle, last = (growth.at(size).characters_per_token for size in sizes)
    assert middle - first > 2 * (last - middle) > 0


def test_the_cards_for_any_text_hold_on_an_upload():
    workspace, corpus = Workspace(), read_corpus(load_sample("tales-zh").text.encode(), "my.txt")
    workspace.use_upload(corpus)
    apply_card(workspace, "merges.sizes", own_text=True)
    a, b = tokenizer(workspace.pinned), tokenizer(workspace)
    assert set(a.labels) < set(b.labels) and a.characters == b.characters == len(corpus.text)
    apply_card(workspace, "merges.held-out", own_text=True)
    assert_the_training_text_pulls_ahead(workspace)


@pytest.mark.parametrize("page", ["merges", "encoding"])
def test_a_chinese_card_has_no_english_example(page):
    for card in lesson(page).cards:
        typed = (SENTENCE, encoding.RULES, encoding.RULES_TEXT)
        assert not regex.search("[a-z]", "".join(card.settings("zh").get(it, "") for it in typed))
