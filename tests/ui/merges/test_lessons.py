"""Each card of the Merges and Encoding guides does what it says."""

from core.bpe import Tokenizer, train_bpe
from core.bpe.by_hand import merge_by_hand
from core.bpe.trace import trace_encoding
from core.corpus.words import split_words
from ui.encoding import settings as encoding
from ui.encoding.judge import results
from ui.encoding.settings import CHINESE, ENGLISH
from ui.encoding.steps import tokenizer_and_text
from ui.merges import by_hand
from ui.merges.held_out import held_out
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer import settings as tokenizer_settings
from ui.shared.tokenizer.results import tokenizer


def test_p_u_wins_with_17_and_a_tie_follows(try_card):
    trained = tokenizer(try_card("merges.hug"))
    first, second = trained.merges[:2]
    assert (trained.labels[first.token], first.count) == ("pu", 17)
    assert (second.count, second.tied) == (12, True)


def test_the_natural_order_leaves_more_tokens_than_bpes(try_card):
    workspace = try_card("merges.by-hand")
    made = merge_by_hand(by_hand.text(workspace), by_hand.choices(workspace))
    assert made.tokenizer.labels[-3:] == ("un", "pun", "ug")
    assert (made.size, train_bpe(by_hand.text(workspace), merges=3).history.sizes[-1]) == (54, 47)


def test_affixes_emerge(try_card):
    workspace = try_card("merges.affixes")
    trained = tokenizer(workspace)
    assert workspace.get(tokenizer_settings.STEP) >= len(trained.merges)
    assert {"un", "ing", "ful", "est"} <= set(trained.tokenize(workspace.get(SENTENCE)))


def test_three_bytes_become_a_character_and_then_a_word(try_card):
    trained = tokenizer(try_card("merges.bytes"))
    character, word = trained.labels.index("学"), trained.labels.index("学习")
    assert trained.spell(character) == bytes.fromhex("E5 AD A6")
    assert trained.parts(word)[0] == character


def test_late_merges_help_only_the_training_text(try_card):
    curves = held_out(try_card("merges.held-out"))
    assert abs(curves.training[30] / curves.held_out[30] - 1) < 0.05
    late = len(curves.training) // 2
    gains = [curve[-1] - curve[late] for curve in (curves.training, curves.held_out)]
    assert gains[0] > 4 * gains[1]


def test_the_first_pair_of_highest_is_merged_last(try_card):
    rules, text = tokenizer_and_text(try_card("encoding.highest"))
    assert [step.popped.position for step in trace_encoding(rules, text).steps[1:]] == [4, 4, 0]
    assert rules.tokenize(text) == ["hi", "g", "h", "est", "</w>"]


def test_the_card_opens_while_the_stale_entry_is_on_the_heap(try_card):
    workspace = try_card("encoding.stale")
    rules, text = tokenizer_and_text(workspace)
    shown, following = trace_encoding(rules, text).steps[workspace.get(encoding.STEP) :]
    assert [(rules.labels[e.left], rules.labels[e.right]) for e in shown.heap] == [("a", "b")]
    assert following.kind == "pair_changed"
    assert rules.tokenize(text) == ["a", "bc", "</w>"]


def test_overlaps_go_left_to_right(try_card):
    tokens = Tokenizer.tokenize(*tokenizer_and_text(try_card("encoding.overlap")))
    assert tokens == ["aa", "a", "</w>", "aa", "aa", "</w>"]


def test_bytes_spell_what_characters_cannot(try_card):
    workspace = try_card("encoding.bytes")
    trained, text = tokenizer_and_text(workspace)
    assert (len(trained.pairs), len(trained.encode(text))) == (0, 14)
    assert trained.decode(trained.encode(text)) == text
    workspace.set(tokenizer_settings.UNIT, "char")
    assert set(Tokenizer.tokenize(*tokenizer_and_text(workspace))) == {"<unk>", "</w>"}


def test_chinese_costs_an_english_tokenizer_more(try_card):
    trained = tokenizer(try_card("encoding.cost"))
    assert len(trained.encode(CHINESE)) > len(trained.encode(ENGLISH))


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
    growth, _ = results(try_card("encoding.judge"))
    sizes = growth.symbols, (growth.symbols + growth.largest) // 2, growth.largest
    first, middle, last = (growth.at(size).characters_per_token for size in sizes)
    assert middle - first > 2 * (last - middle) > 0
