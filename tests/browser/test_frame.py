"""What every page shares: typed text, cards and the tour."""

import re

from playwright.sync_api import expect

from benchmarks.driving import page_link, settle


def test_a_phone_shows_every_word_of_two_sentences(visit):
    typed = "My friend napped on the sofa. The king wore his crown."
    page = visit(f"?lang=en&text={typed}", viewport={"width": 390, "height": 720})
    words = page.locator(".trail .word")
    assert words.all_inner_texts() == re.findall(r"\w+|\.", typed)
    assert all(box["x"] + box["width"] <= 390 for box in (w.bounding_box() for w in words.all()))


def test_a_pasted_sentence_past_the_limit_is_cut_with_a_notice(visit):
    page = visit("?lang=en")
    page.get_by_label("Your sentence").fill("The king slept. " * 40)
    page.keyboard.press("Enter")
    expect(page.get_by_text("the last 140 of your 640 are left out")).to_be_visible()
    expect(page.locator(".trail .word")).to_have_count(4 * 31 + 1)


def test_a_cards_claim_stays_on_its_page_and_the_tour_can_be_left_and_rejoined(visit):
    page = visit("?lang=en")
    page.get_by_role("button", name="50-minute").click()
    card = page.locator(".st-key-card")
    card.get_by_role("button", name="1 of").click()
    page.get_by_role("button", name="Count the pairs").click()
    expect(card).to_contain_text("2 of")
    settle(page)
    claim = page.locator(".st-key-card-text").inner_text()
    for leave in page.go_back, page_link(page, "sampling").click:
        leave()
        expect(card).to_contain_text("These are the settings of the card")
        card.get_by_role("button", name="Return to the card").click()
        expect(page.locator(".st-key-card-text")).to_have_text(claim, use_inner_text=True)
        settle(page)
    page.get_by_role("button", name="Guide").click()
    page.get_by_text("Index of concepts").click()
    page.get_by_role("button", name="小顶堆").click()
    expect(page).to_have_url(re.compile("/Encoding"))
    card.get_by_role("button", name="Return to the tour, stop 2").click()
    expect(page.locator(".st-key-card-text")).to_have_text(claim, use_inner_text=True)
