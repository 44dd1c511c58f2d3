import pytest

from core.bpe import train_bpe
from core.bpe.by_hand import merge_by_hand
from core.bpe.quiz import score
from core.pictures.merges import hand_picture
from ui.frame.settings import SAMPLE, SEED
from ui.frame.stamps import forget_if_changed
from ui.frame.workspace import Workspace
from ui.merges import by_hand, guess, held_out
from ui.merges.python import snippet
from ui.merges.settings import GUESSES, HAND_TEXT, QUERY, QUIZ_SEED, QUIZ_STAMP, VIEW
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer import picker
from ui.shared.tokenizer.results import tokenizer, vocabulary_size
from ui.shared.tokenizer.settings import CHOICES, STEP, TOKEN, UNIT, VOCABULARY


def workspace_with(values):
    workspace = Workspace()
    for setting, value in {SAMPLE: "tales-en", **values}.items():
        workspace.set(setting, value)
    return workspace


def test_the_pages_default_tokenizer_is_the_librarys():
    workspace = workspace_with({SAMPLE: "tales-zh"})
    assert tokenizer(workspace).labels == train_bpe(workspace.corpus.text).labels


@pytest.mark.parametrize(("sample", "stays"), [("tales-zh", False), ("tales-en", True)])
def test_another_unit_keeps_the_size_only_if_that_leaves_room_for_merges(sample, stays):
    workspace = workspace_with({SAMPLE: sample, UNIT: "byte", VOCABULARY: 1000, TOKEN: 300})
    picker.change_unit(workspace, "char")
    assert (vocabulary_size(workspace) == 1000) == stays
    assert len(tokenizer(workspace).merges) > 700
    assert workspace.chosen(TOKEN) is None


@pytest.mark.parametrize(("step", "follows"), [(244, True), (10, False)])
def test_a_player_on_the_last_merge_follows_the_size(step, follows):
    workspace = workspace_with({UNIT: "byte", VOCABULARY: 500, STEP: step})
    picker.change_size(workspace, 1000)
    assert (workspace.get(STEP) >= 744) == follows


def test_every_merge_of_the_corpus_start_can_be_made_by_hand_and_fits_a_link():
    workspace = workspace_with({SAMPLE: "tales-zh", HAND_TEXT: "corpus", UNIT: "byte"})
    text = by_hand.text(workspace)
    every = [tuple(pair) for pair in train_bpe(text, merges=6000, unit="byte").pairs.tolist()]
    by_hand.choose(workspace, every)
    assert by_hand.choices(workspace) == every and len(every) > 1000
    assert CHOICES.parse(workspace.get(CHOICES))
    assert not merge_by_hand(text, every, unit="byte").candidates


def test_guesses_are_scored_until_the_questions_change():
    workspace = workspace_with({})
    asked = guess.quiz(workspace)
    workspace.set(GUESSES, f"{asked[0].answer}-{1 - min(asked[2].answer, 1)}9²")
    workspace.set(SEED, 5)
    for _ in range(2):
        forget_if_changed(workspace, QUIZ_STAMP, guess.quiz(workspace), GUESSES)
    assert score(asked, guess.guesses(workspace, asked)) == (1, 2)
    workspace.set(QUIZ_SEED, 1)
    forget_if_changed(workspace, QUIZ_STAMP, guess.quiz(workspace), GUESSES)
    assert workspace.chosen(GUESSES) is None


def test_python_gives_what_each_view_shows(run_python):
    values = {UNIT: "byte", VOCABULARY: 400, STEP: 30, SENTENCE: 'the "king\'s" thing'}
    workspace = workspace_with(values | {QUERY: "th", QUIZ_SEED: 3, CHOICES: "112-117"})

    def result(view):
        workspace.set(VIEW, view)
        return run_python(snippet, workspace)

    at_step = train_bpe(workspace.corpus.text, merges=30, unit="byte")
    assert result("play") == at_step.tokenize(values[SENTENCE])
    assert result("guess") == guess.quiz(workspace)
    assert result("hand").tokenizer.labels[256:] == ("pu",)
    assert set(result("vocabulary")) == {
        t for t in tokenizer(workspace).labels if "th" in t.lower()
    }
    assert result("held-out").held_out.tolist() == held_out.held_out(workspace).held_out.tolist()


def test_python_gives_both_sentences_against_a_pinned_run(run_python):
    workspace = workspace_with({VOCABULARY: 600, SENTENCE: "the little king"})
    workspace.pin()
    workspace.use_sample("hug")
    workspace.set(SENTENCE, "the pug")
    runs = {"A": workspace.pinned, "B": workspace}
    shown = {name: tokenizer(run).tokenize("the pug") for name, run in runs.items()}
    assert run_python(snippet, workspace) == shown and shown["A"] != shown["B"]


def test_a_chinese_corpus_is_worked_by_hand_on_chinese_words_unless_a_link_began_on_others():
    workspace = workspace_with({SAMPLE: "tales-zh"})
    by_hand.choose(workspace, [(4, 5)])
    assert merge_by_hand(by_hand.text(workspace), [(4, 5)]).tokenizer.labels[-1] == "大学"
    assert by_hand.source(workspace_with({SAMPLE: "tales-zh", CHOICES: "6-4"})) == "hug"


def test_a_text_without_spaces_is_on_the_board_of_by_hand():
    assert b'"words":[[[' in hand_picture("ACGT" * 100, [], unit="char").record.replace(b" ", b"")
