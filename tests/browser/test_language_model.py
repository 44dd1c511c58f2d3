import re

from playwright.sync_api import expect

from benchmarks.driving import settle

SMALL = "Language_model?lm_layers=1&lm_width=32"


def test_training_shows_samples_and_can_be_stopped_and_continued(visit):
    page = visit(f"{SMALL}&lm_steps=10")
    expect(page.locator(".written")).to_have_count(4)
    page.goto(page.url.replace("lm_steps=10", "lm_steps=600"))
    expect(page.get_by_text("What it writes after 50 steps")).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("button", name="Train more")).to_be_visible()
    expect(page.get_by_text("What it writes after 600 steps")).to_be_visible()


def test_each_study_opens(visit):
    page = visit(f"{SMALL}&lm_steps=10&lm_view=tying")
    expect(page.get_by_text(re.compile(r"^([\d,]+) / \1$"))).to_have_count(1)
    page.get_by_text("Against the n-gram").click()
    expect(page.get_by_text(re.compile(r"The \d-gram wins"))).to_be_visible()
    page.get_by_text("Its embeddings").click()
    expect(page.get_by_text("By cosine in all 32 dimensions")).to_be_visible()


def test_offline_the_comparison_works_and_a_download_says_why_it_failed(visit):
    page = visit("Encoding?encoding=compare&text=<b>hat</b>")
    expect(page.locator(".tokenizer")).to_have_count(4)
    expect(page.locator(".tokenizer").first.locator(".chips")).to_have_text("<b>hat</b>")
    page.get_by_role("button", name="Download (4 MB)").click()
    expect(page.get_by_text("Check the connection")).to_be_visible()
    expect(page.locator(".tokenizer")).to_have_count(4)


def test_the_guide_stays_open_when_training_ends_and_shut_once_dismissed(visit):
    page = visit(f"{SMALL}&lm_steps=10")
    page.goto(page.url.replace("lm_steps=10", "lm_steps=500"))
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    page.get_by_role("button", name="Guide").click()
    expect(page.get_by_text("Train more")).to_be_attached()
    settle(page)
    assert page.get_by_role("dialog").count() == 1
    page.keyboard.press("Escape")
    page.get_by_text("Against the n-gram").click()
    settle(page)
    assert page.get_by_role("dialog").count() == 0
