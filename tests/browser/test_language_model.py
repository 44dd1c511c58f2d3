import re

import pytest
from playwright.sync_api import expect

from benchmarks.driving import settle

pytestmark = pytest.mark.slow

SMALL = "Language_model?lm_layers=1&lm_width=32&lm_view=training"


def test_training_shows_samples_and_can_be_stopped_and_continued(visit):
    page = visit(f"{SMALL}&lm_steps=10")
    expect(page.locator(".written")).to_have_count(4)
    page.goto(page.url.replace("lm_steps=10", "lm_steps=1200"))
    expect(
        page.get_by_text(re.compile(r"What it writes after [1-9]\d+ steps")).first
    ).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("button", name="Train more")).to_be_visible(timeout=300_000)
    expect(page.get_by_text("What it writes after 1,200 steps")).to_be_visible()


def test_a_stopped_run_comes_back_from_the_browser_and_start_again_runs_to_the_end(visit):
    page = visit(f"{SMALL}&lm_steps=10")
    page.goto(page.url.replace("lm_steps=10", "lm_steps=960"))
    expect(
        page.get_by_text(re.compile(r"What it writes after [1-9]\d+ steps")).first
    ).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    verdict = page.get_by_text(re.compile("wins.*bits per character against"))
    expect(verdict).to_be_visible()
    stopped = verdict.locator("xpath=ancestor-or-self::p").inner_text()
    settle(page)
    page.reload()  # the server gives a stopped result to no other connection
    expect(page.get_by_text(f"{stopped} It was saved at step")).to_be_visible()
    page.get_by_role("button", name="Start again").click()
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="Start again").click()
    expect(page.get_by_role("button", name="Train more")).to_be_visible(timeout=300_000)
    expect(page.get_by_text("What it writes after 960 steps")).to_be_visible()


def test_each_view_opens_and_the_model_leads_on_to_sampling(visit):
    page = visit("Language_model?lm_layers=1&lm_width=32&lm_steps=10&lm_view=contest")
    expect(page.get_by_text(re.compile(r"The \d-gram wins"))).to_be_visible()
    page.get_by_text("Tied weights").click()
    expect(page.get_by_text("Both runs saw the same batches")).to_be_visible()
    page.get_by_text("Its embeddings").click()
    expect(page.locator(".player canvas").first).to_be_visible()
    page.get_by_text("Look inside").click()
    page.get_by_role("button", name="Write with this model").click()
    page.get_by_role("menuitem", name="Sampling").click()
    expect(page).to_have_url(re.compile(r"Sampling\?.*\bmodel=transformer"))


def test_look_inside_steps_scrubs_and_switches_a_head_off(visit):
    page = visit("Language_model?lm_steps=100&text=The+king+saw+the+<b>+dog&lm_other=A+big+dog")
    tokens, likeliest = page.locator(".table .token"), page.locator(".next")
    expect(page.locator(".table thead")).to_contain_text("<")
    tokens.nth(3).click()
    expect(page.locator(".masked")).to_have_count(tokens.count() - 4)
    weights = [float(it[:-1]) for it in page.locator(".weight b").all_inner_texts()]
    assert len(weights) == 4 and abs(sum(weights) - 100) < 2

    with_all_heads = page.locator(".chance.now").first.inner_text()
    page.get_by_role("button", name="Switch head 1 off").click()
    expect(page.locator(".aside").last.locator("span")).to_have_text(["0.00"] * 3)
    assert with_all_heads in page.locator(".chance.before").all_inner_texts()
    expect(page).to_have_url(re.compile("lm_off=1-1"))
    page.get_by_role("button", name="All on").click()
    expect(page.locator(".chance.before")).to_have_count(0)

    trained = likeliest.inner_text()
    page.locator(".training input").fill("0")
    expect(page.locator(".training")).to_have_text("After 0 training steps")
    assert likeliest.inner_text() != trained
    page.locator(".training input").press("End")
    page.locator(".route button").first.click()
    expect(page.locator(".cosine b")).to_have_text("cosine 1.00")
    page.locator(".route button").last.click()
    expect(page.locator(".cosine b")).not_to_have_text("cosine 1.00")
    expect(page.get_by_text("guess after layer 2")).to_be_visible()


def test_the_guide_stays_open_when_training_ends_and_shut_once_dismissed(visit):
    page = visit(f"{SMALL}&lm_steps=10")
    page.goto(page.url.replace("lm_steps=10", "lm_steps=500"))
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    page.get_by_role("button", name="Guide").click()
    expect(page.get_by_text("Train more")).to_be_attached()
    settle(page)
    assert page.get_by_role("dialog").count() == 1
    page.keyboard.press("Escape")
    page.get_by_text("Look inside").click()
    settle(page)
    assert page.get_by_role("dialog").count() == 0


def test_look_inside_tells_a_full_stop_from_one_that_ends_a_word(visit):
    page = visit("Language_model?lang=zh&lm_layers=1&lm_width=32&lm_steps=10")
    page.locator(".training input").fill("0")
    listed = []
    for token in page.locator(".table .token").all():
        token.click()
        names = [it.removeprefix("✓ ") for it in page.locator(".next .name").all_inner_texts()]
        assert len(set(names)) == len(names)
        listed += names
    assert "。</w>" in listed
