import pytest

from ui.frame import concepts, registry
from ui.frame.lessons import apply_card, find_card, leave_card, lesson, source, tour_stop
from ui.frame.pages import PAGES
from ui.frame.tour import TOUR_STOPS
from ui.frame.workspace import Workspace


@pytest.mark.parametrize("page", PAGES)
def test_a_guide_has_three_to_seven_cards_and_shows_real_code_from_core(page):
    guide = lesson(page)
    assert 3 <= len({card.code for card in guide.cards}) == len(guide.cards) <= 7
    assert guide.code
    assert bool(guide.fast) == bool(guide.why_fast)
    for name in (*guide.code, *guide.fast):
        assert name.startswith("core.")
        assert name.split(":")[1].split(".")[-1] in source(name)


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_cards_preset_survives_a_link(page, language):
    for card in lesson(page).cards:
        for setting, value in card.settings(language).items():
            assert registry.SETTINGS[setting.key].parse(setting.write(value)) == value


def test_the_tour_is_fifty_minutes_of_real_cards():
    assert all(map(find_card, TOUR_STOPS))
    assert sum(TOUR_STOPS.values()) == 50


def test_every_concept_opens_a_real_card_and_is_named_in_both_languages():
    for term, name in concepts.index():
        assert find_card(name), name
        assert term[0].isascii() and not term.split(" · ")[1].isascii()


def test_the_tour_keeps_its_place_through_other_cards_and_the_visitors_own_settings():
    workspace = Workspace()
    apply_card(workspace, "merges.affixes", on_tour=True)
    apply_card(workspace, "home.unseen")
    apply_card(workspace, "home.context")
    leave_card(workspace)
    assert tour_stop(workspace) == "merges.affixes"
