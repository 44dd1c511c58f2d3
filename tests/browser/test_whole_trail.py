"""The product as a whole: what holds across its pages."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.driving import FAULTS, go, serving, settle, sub_views, upload
from ui.frame.pages import PAGES
from ui.frame.tour import TOUR_STOPS

pytestmark = pytest.mark.slow

TALES = (Path(__file__).parents[2] / "sample_corpus/tales_en.txt").read_bytes()
MARKUP = "<img src=x onerror=alert(1)> **x** $x$ :red[x] %{x} </b>"


def every_view(page):
    for code in PAGES:
        go(page, code)
        yield code
        for tab in sub_views(page).all():
            if tab.get_attribute("aria-checked") != "true":
                tab.click()
                settle(page)
                yield f"{code}: {tab.inner_text()}"


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("code", PAGES)
def test_a_page_opened_first_shows_a_picture_with_no_click_and_no_outside_request(
    visit, code, language
):
    page = visit(f"{PAGES[code].path}?lang={language}&lm_steps=20")
    expect(page.locator(".player .stage > *, .js-plotly-plot").first).to_be_visible()
    assert page.locator(FAULTS).all_inner_texts() == []


def test_markup_in_a_corpus_its_name_and_a_prompt_stays_text_in_every_view(visit):
    page = visit("?lm_steps=20&vec_epochs=3")
    name = "<img src=x onerror=alert(1)> **x** $x$ :red[x].txt"
    upload(page, name, f"We saw {MARKUP} today.\n\n".encode() * 200 + TALES[:20_000])
    page.get_by_label("Your sentence").fill(MARKUP)
    page.keyboard.press("Enter")
    settle(page)
    for view in every_view(page):
        assert page.locator(FAULTS).all_inner_texts() == [], view
        assert page.locator("img[src=x]").count() == 0, view
        assert page.locator("strong, .katex").filter(has_text=re.compile("^x+$")).count() == 0, view
        if not view.startswith("home"):
            assert name in page.locator(".st-key-badge").text_content(), view


def test_a_link_opens_the_same_picture_in_a_new_browser_on_a_new_server(visit):
    page = visit("Merges?lang=zh&sample=tales-zh&unit=byte&seed=4&merge=20")
    page.get_by_label("下一步").click()
    expect(page).to_have_url(re.compile("merge=21"))
    page.get_by_role("button", name="分享").click()
    expect(page.get_by_role("dialog")).to_contain_text("只在运行本应用的这台电脑上有效")
    link = page.get_by_role("dialog").locator("code").inner_text()
    with serving() as restarted:
        again = visit(link.split("/", 3)[3], at=restarted)
        expect(again.locator(".player")).to_have_attribute("data-step", "21")
        assert again.locator(".stage").inner_text() == page.locator(".stage").inner_text()
        again.close()


def test_a_bad_link_gets_a_notice_and_a_link_to_an_upload_asks_for_the_file(visit):
    page = visit("Search?beams=900&upload=1")
    expect(page.get_by_text("beams=900")).to_be_visible()
    expect(page.get_by_text("Upload the same file")).to_be_visible()
    expect(page.locator(".player")).to_have_count(0)
    assert "beams=900" not in page.url
    page.get_by_role("button", name="Use a sample instead").click()
    expect(page.locator(".player")).to_be_visible()


@pytest.mark.parametrize(
    ("language", "guide", "code", "back"),
    [
        ("en", "Guide", "Show the code", "Back to my settings"),
        ("zh", "导读", "查看代码", "回到我的设置"),
    ],
)
def test_a_card_sets_the_controls_and_one_click_returns_to_the_visitors_corpus(
    visit, language, guide, code, back
):
    page = visit(f"?lang={language}&seed=5")
    upload(page, "mine.txt", TALES)
    go(page, "merges")
    mine = page.locator(".stage").inner_text()
    page.get_by_role("button", name=guide).click()
    page.get_by_text(code).click()
    expect(page.get_by_role("dialog")).to_contain_text("def ")
    page.locator(".st-key-try-hug button").click()
    expect(page.locator(".st-key-badge")).to_contain_text({"en": "hug", "zh": "大学生"}[language])
    expect(page.locator(".stage")).to_contain_text("17")
    page.get_by_role("button", name=back).click()
    expect(page.locator(".st-key-badge")).to_contain_text("mine.txt")
    settle(page)
    assert page.locator(".stage").inner_text() == mine
    assert "seed=5" in page.url


def test_the_tour_runs_from_its_first_card_to_its_last_and_back_one(visit):
    page = visit()
    page.get_by_role("button", name="50-minute").click()
    card = page.locator(".st-key-card")
    for number in range(1, len(TOUR_STOPS) + 1):
        expect(card).to_contain_text(f"{number} of {len(TOUR_STOPS)}")
        settle(page)
        assert page.locator(FAULTS).all_inner_texts() == [], number
        card.get_by_role("button", name="Next" if number < len(TOUR_STOPS) else "Previous").click()
    expect(card).to_contain_text(f"{len(TOUR_STOPS) - 1} of")


def test_the_player_steps_by_keyboard_with_no_server_and_saves_an_image(visit):
    with serving() as server:
        page = visit("Merges?merge=0", at=server)
    player = page.locator(".player")
    for key, step in [("ArrowRight", "1"), ("Shift+ArrowRight", "11"), ("ArrowLeft", "10")]:
        player.press(key)
        expect(player).to_have_attribute("data-step", step)
    with page.expect_download() as download:
        player.get_by_label("Download as an image").dispatch_event("click")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
