import pytest
from playwright.sync_api import expect

from core.errors import UserError
from core.locales import speaking, tr
from ui.frame.lessons import find_card
from ui.frame.tour import TOUR_STOPS
from ui.frame.tour_file import stop_entry, write_tour


@pytest.mark.slow
def test_every_stop_draws_and_steps_offline_on_a_phone(browser, tmp_path):
    write_tour(file := tmp_path / "tour.html", language="zh")
    assert file.stat().st_size < 20_000_000
    with browser.new_context(viewport={"width": 390, "height": 800}, offline=True) as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(120_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.goto(file.as_uri())
        page.wait_for_selector("body[data-ready]")
        for name, stop in zip(TOUR_STOPS, page.locator("body > section").all(), strict=True):
            with speaking("zh"):
                expect(stop.locator("> h2")).to_contain_text(tr(find_card(name).title))
            assert stop.locator(".stage > *").count() > 0, name
            assert stop.locator("> .origin").inner_text(), name
        for player in page.locator(".player:not(.stepless)").all():
            player.press("Home")
            player.press("ArrowRight")
            expect(player).to_have_attribute("data-step", "1")
            player.press("End")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert faults == []


def test_a_path_that_cannot_be_written_is_refused_before_any_work(tmp_path):
    for path in [tmp_path, tmp_path / "missing/tour.html"]:
        with pytest.raises(UserError, match="existing folder"):
            write_tour(path, on_stop=pytest.fail)


def test_a_stop_holds_its_table_its_picture_and_its_settings():
    with speaking("en"):
        entry = stop_entry("search.like", "en")
    assert entry.parts[0][1] == ("I like", "eating", "0.5")
    assert [drawing.view for drawing in entry.drawings] == ["tree"]
    assert "Beam width: 2" in entry.origin
