import re

import pytest
from playwright.sync_api import expect

from benchmarks.driving import page_link, settle, sub_views

pytestmark = pytest.mark.slow

NOTE = "rc <img src=x onerror=alert(1)> **bold**"


def step_of(page):
    return int(page.locator(".player").first.get_attribute("data-step"))


def play_a_little(page):
    page.get_by_label("Play", exact=True).click()
    expect(page.locator(".player")).not_to_have_attribute("data-step", re.compile("^[0-3]$"))


def add_to_report(page, note, count):
    page.get_by_label("Add to report").first.click()
    page.locator(".note-dialog textarea").press_sequentially(note)
    page.locator(".note-dialog").get_by_role("button", name="Add to report").click()
    expect(page.get_by_role("button", name=f"Report ({count})")).to_be_visible()


def open_download(page, button, folder):
    """In the same page, whose fixture fails the test on any request to the outside."""
    with page.expect_download() as download:
        button.click()
    download.value.save_as(file := folder / download.value.suggested_filename)
    page.context.set_offline(True)
    page.goto(file.as_uri())
    page.wait_for_selector("body[data-ready]")
    assert page.locator(".fallback").count() == 0


def test_an_edit_or_another_view_during_play_keeps_the_step(visit):
    page = visit("Merges?merge=0")
    play_a_little(page)
    page.get_by_label("Your sentence").fill("Zebras")
    page.keyboard.press("Enter")
    settle(page)
    assert step_of(page) > 3
    page.get_by_label("First step").click()
    page.wait_for_url("**merge=0**")
    play_a_little(page)
    sub_views(page).last.click()
    settle(page)
    sub_views(page).first.click()
    settle(page)
    assert step_of(page) > 3


def test_a_player_saves_as_a_web_page_that_opens_at_its_step(visit, tmp_path):
    page = visit("Merges?merge=7&lang=zh&sample=en")
    page.get_by_label("下一步").click()
    open_download(page, page.get_by_label("下载为网页"), tmp_path)
    assert step_of(page) == 8
    expect(page.locator("p.origin")).to_contain_text("词表大小")
    page.get_by_label("上一步").click()
    assert step_of(page) == 7


def test_the_toast_leaves_the_report_button_in_sight(visit):
    page = visit("Merges")
    add_to_report(page, "", 1)
    button = page.get_by_role("button", name="Report (1)").bounding_box()
    expect(page.get_by_test_id("stToast")).to_be_visible()
    toasts = page.get_by_test_id("stToastContainer").bounding_box()
    assert toasts["y"] >= button["y"] + button["height"]


def test_a_report_is_edited_downloaded_played_and_printed(visit, tmp_path):
    page = visit("")
    page.locator("[class*=st-key-chart-]").get_by_label("Add to report").click()
    page.locator(".note-dialog").get_by_role("button", name="Add to report").click()
    expect(page.get_by_role("button", name="Report (1)")).to_be_visible()
    page_link(page, "merges").click()
    settle(page)
    add_to_report(page, "Unwanted", 2)
    page.get_by_label("Next step").click()
    step = step_of(page)
    add_to_report(page, NOTE, 3)

    page.get_by_role("button", name="Report (3)").click()
    dialog = page.get_by_role("dialog")
    notes = dialog.get_by_label("Your note")
    dialog.get_by_role("button", name="Remove").nth(1).click()
    expect(notes).to_have_count(2)
    dialog.get_by_role("button", name="Up").last.click()
    expect(notes.first).to_have_value(NOTE)
    notes.last.fill("Typed just before the download")
    open_download(page, dialog.get_by_role("button", name="Download report"), tmp_path)

    notes = page.locator("body > section > .note").all_inner_texts()
    assert notes == [NOTE, "Typed just before the download"]
    expect(page.locator("#entry-1 > .origin")).to_contain_text("Vocabulary size")
    expect(page.locator("#entry-2 .main-svg").first).to_be_visible()
    assert step_of(page) == step
    page.get_by_label("Next step").first.click()
    assert step_of(page) == step + 1
    page.locator("#entry-1 summary").click()
    expect(page.locator("#entry-1 .holds p")).to_contain_text("king")

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    expect(page.locator(".printed .sheet:visible")).to_have_count(2)
    expect(page.locator(".bar:visible")).to_have_count(0)


def test_a_chart_has_none_of_plotlys_english(visit):
    page = visit("?lang=zh")
    chart = page.locator(".js-plotly-plot").first
    chart.hover()
    assert chart.locator(".modebar-btn").count() == 0
    with page.expect_download() as download:
        page.locator("[class*=st-key-chart-]").get_by_label("下载为图片").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
