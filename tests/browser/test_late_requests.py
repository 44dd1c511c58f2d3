"""A job's poll carries every widget's value, and may arrive after those have changed."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.driving import settle, upload

pytestmark = pytest.mark.slow

RECORD_REQUESTS = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        const copy = data.slice();
        if (data.length > 200) window.last = () => send.call(this, copy);
        window.first ??= window.last;
        send.call(this, data);
    };
}"""


def test_a_late_request_from_before_an_upload_does_not_undo_it(visit):
    page = visit("?lang=en")
    page.evaluate(RECORD_REQUESTS)
    text = "从前有一个国王，他住在美丽的宫殿里。每天早上，他都到花园里散步。\n" * 20
    upload(page, "king.txt", text.encode())
    expect(page.locator("#preview")).to_contain_text("从前有一个国王")
    settle(page)
    page.evaluate("first()")
    settle(page)
    assert "king.txt" in page.locator(".st-key-outcome").inner_text()


def test_a_late_request_does_not_move_a_control_back(visit):
    page = visit("Search?sample=hug&model=table&beams=5")
    page.evaluate(RECORD_REQUESTS)
    page.get_by_text("Candidates", exact=True).click()
    settle(page)
    page.evaluate("() => { window.late = last }")
    page.get_by_role("combobox", name="Worked example").click()
    page.get_by_role("option", name="End now, or go on?").click()
    settle(page)
    assert "beams" not in page.url
    page.evaluate("late()")
    settle(page)
    assert "beams" not in page.url


def test_a_late_step_does_not_enter_the_link_of_another_picture(visit):
    page = visit("Search?sample=hug&model=table&example=sine")
    page.evaluate(RECORD_REQUESTS)
    for step in (3, 2):
        page.get_by_role("button", name="Previous step").click()
        expect(page).to_have_url(re.compile(f"level={step}"))
        page.evaluate("() => { window.late ??= last }")
    page.get_by_role("slider", name="Depth").press("ArrowRight")
    expect(page.locator(".player")).to_have_attribute("data-step", "5")
    page.evaluate("late()")
    settle(page)
    assert "level" not in page.url


def test_share_straight_after_a_step_holds_that_step(visit):
    page = visit("Search?sample=hug&model=table&example=sine")
    page.get_by_role("button", name="Previous step").click()
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("level=3")


def test_share_during_play_holds_the_step_on_screen(visit):
    page = visit("Merges")
    player = page.locator(".player")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(player).to_have_attribute("data-step", "2", timeout=20_000)
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("merge=")
    step = player.get_attribute("data-step")
    assert int(step) < int(player.locator(".bar input").get_attribute("max"))
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(rf"merge={step}(?!\d)"))
