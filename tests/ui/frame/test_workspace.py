import pytest

from core.corpus import Corpus
from ui.frame import registry
from ui.frame.kinds import Number
from ui.frame.lessons import apply_card
from ui.frame.settings import LANGUAGE, SAMPLE, SEED
from ui.frame.workspace import TextMissing, Workspace
from ui.jobs.client import QueueClient
from ui.jobs.queue import Queue
from ui.jobs.store import Store
from ui.shared.settings import SENTENCE

MINE = Corpus("A secret diary of mine begins on this very day.", "secret.txt")
OTHER = Corpus("Rain fell on the town for a whole week.", "rain.txt")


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
        is_automatic = isinstance(setting, Number) and setting.default == 0 < setting.low
        if not callable(setting.default) and not is_automatic:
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


def writing(sentence="my secret heron"):
    workspace = Workspace()
    workspace.use_upload(MINE)
    workspace.read_address({"text": sentence, "merge": "5"})
    return workspace


def test_reading_a_setting_does_no_work():
    workspace = Workspace(QueueClient(Queue(store := Store(10**8))))
    workspace.use_upload(MINE)
    before = store.used
    for setting in registry.SETTINGS.values():
        workspace.get(setting)
        assert store.used == before, setting.key


@pytest.mark.parametrize("detour", ["card", "sample", "card, then sample"])
def test_my_own_text_comes_back_with_its_sentence_and_step(detour):
    workspace = writing()
    before = workspace.address(with_text=True)
    if "card" in detour:
        apply_card(workspace, "merges.hug")
    if "sample" in detour:
        workspace.use_sample("en")
    assert "heron" not in str(workspace.address(with_text=True))
    workspace.use_own_text()
    assert workspace.address(with_text=True) == before


def test_a_card_tried_on_my_text_keeps_my_sentence_out_of_its_link():
    workspace = writing()
    apply_card(workspace, "merges.hug", own_text=True)
    assert (workspace.corpus, workspace.get(SENTENCE)) == (MINE, "my secret heron")
    assert "heron" not in str(workspace.address())


def test_another_upload_does_not_inherit_the_sentence_that_a_link_holds():
    link = writing().address(with_text=True)
    same, another = opened(link), opened(link)
    same.use_upload(MINE)
    another.use_upload(OTHER)
    assert (same.get(SENTENCE), same.notices) == ("my secret heron", [])
    assert another.get(SENTENCE) == OTHER.opening and len(another.notices) == 1


def test_a_text_at_hand_does_not_stand_in_for_the_one_that_is_missing():
    workspace = Workspace()
    workspace.use_upload(OTHER)
    workspace.read_address(writing().address())
    with pytest.raises(TextMissing):
        _ = workspace.corpus


def test_a_pinned_run_on_a_sample_travels_in_a_link():
    workspace = opened({"sample": "tales-zh", "seed": "3", "text": "a&b=学 #"})
    workspace.pin()
    workspace.use_sample("hug")
    workspace.set(SEED, 4)
    b = opened(workspace.address())
    assert (b.corpus.sample, b.get(SEED)) == ("hug", 4)
    a = b.pinned
    assert (a.corpus.sample, a.get(SEED), a.get(SENTENCE)) == ("tales-zh", 3, "a&b=学 #")


def test_a_pinned_run_on_an_upload_puts_none_of_its_words_in_a_link():
    workspace = writing()
    workspace.pin()
    workspace.use_sample("hug")
    link = workspace.address(with_text=True)
    assert "heron" not in str(link)
    assert opened(link).pinned is None and opened(link).awaits_pinned_upload
