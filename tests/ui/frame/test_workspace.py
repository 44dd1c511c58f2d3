import pytest

from core.corpus import Corpus
from ui.frame import registry
from ui.frame.kinds import Number
from ui.frame.settings import LANGUAGE, SAMPLE, SEED
from ui.frame.workspace import TextMissing, Workspace
from ui.shared.settings import SENTENCE

MINE = Corpus("A secret diary of mine begins on this very day.", "secret.txt")


def opened(address):
    workspace = Workspace()
    workspace.read_address(address)
    return workspace


def test_an_address_gives_back_its_settings():
    workspace = opened({"lang": "zh", "seed": "7", "text": "a&b=学 #"})
    again = opened(workspace.address())
    assert [again.get(s) for s in (LANGUAGE, SAMPLE, SEED, SENTENCE)] == ["zh", "zh", 7, "a&b=学 #"]
    assert again.notices == []


@pytest.mark.parametrize("bad", ["nan", "inf", "1e99", "-7e9", "", "x", "9" * 5000])
def test_a_bad_number_falls_back_to_the_default_with_a_notice(bad):
    numbers = [key for key, setting in registry.SETTINGS.items() if isinstance(setting, Number)]
    workspace = opened(dict.fromkeys(numbers, bad))
    assert len(workspace.notices) == len(numbers)
    assert workspace.address() == Workspace().address()


def test_every_fixed_default_is_a_value_that_a_link_may_hold():
    for setting in registry.SETTINGS.values():
        if not callable(setting.default):
            assert setting.parse(setting.write(setting.default)) == setting.default


def test_a_link_asks_for_an_upload_and_then_shows_the_same_picture():
    author = Workspace()
    author.use_upload(MINE)
    author.set(SENTENCE, "hello")
    assert "secret" not in str(author.address())
    assert MINE.digest[:8] not in str(author.address())
    reader = opened(author.address(with_text=True))
    assert reader.awaits_upload
    with pytest.raises(TextMissing):
        _ = reader.corpus
    reader.use_upload(MINE)
    assert (reader.corpus, reader.get(SENTENCE)) == (MINE, "hello")


def test_a_new_corpus_brings_its_own_sentence_and_keeps_other_settings():
    workspace = opened({"text": "hello", "seed": "3"})
    workspace.use_upload(MINE)
    assert (workspace.get(SENTENCE), workspace.get(SEED)) == (MINE.text, 3)


def test_one_step_returns_from_any_number_of_cards():
    workspace = opened({"seed": "3"})
    workspace.use_upload(MINE)
    before = workspace.address()
    workspace.enter_lesson({SAMPLE: "hug"})
    assert (workspace.corpus.sample, workspace.get(SEED)) == ("hug", 0)
    workspace.enter_lesson({SEED: 9})
    workspace.leave_lesson()
    assert (workspace.corpus, workspace.address()) == (MINE, before)
