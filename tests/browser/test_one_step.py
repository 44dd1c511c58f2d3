import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.driving import settle

pytestmark = pytest.mark.slow


def test_stepping_lights_only_the_rows_that_were_looked_up_and_the_window_slides(visit):
    page = visit("One_step?lang=en")
    expect(page.locator(".stage")).to_contain_text("The centre word is “loves”")
    page.locator(".stepper").get_by_text("Loss").click()
    expect(page.locator(".skipgram .formula")).to_contain_text("P(the) · P(man) · P(his) · P(son)")
    page.locator(".stepper").get_by_text("Look up").click()
    expect(page.locator(".cbow svg > .cells.lit")).to_have_count(4)
    expect(page.locator(".skipgram svg > .cells.lit")).to_have_count(1)
    page.locator(".strip").get_by_text("fish").click()
    expect(page.locator(".tile.context")).to_have_text(["cat", "eats"])
    page.keyboard.press("ArrowRight")
    expect(page.locator(".cbow .formula")).to_contain_text("(v(cat) + v(eats)) / 2")


def test_clicking_a_square_shows_that_pairs_angle(visit):
    page = visit("One_step?lang=zh&mechanism=onehot")
    expect(page.locator(".nearest")).to_contain_text("番茄")
    page.locator(".square", has_text="汽车 · 轿车").last.click()
    expect(page.locator(".nearest")).to_contain_text("轿车")


def test_clicking_a_word_cuts_it(visit):
    page = visit("One_step?lang=en&mechanism=fasttext")
    expect(page.locator(".stair")).to_have_text(["<wh", "whe", "her", "ere", "re>", "<where>"])
    page.locator(".strip").get_by_text("she").click()
    expect(page.locator(".stair")).to_have_text(["<sh", "she", "he>", "<she>"])


@pytest.mark.parametrize("view", ["lookup", "hundred", "negatives"])
def test_a_view_draws_its_first_and_last_step(visit, view):
    page = visit(f"One_step?mechanism={view}")
    page.get_by_role("button", name="Last step").click()
    last = page.locator(".stage").text_content()
    page.get_by_role("button", name="First step").click()
    assert page.locator(".stage").text_content() != last
    assert "NaN" not in last


def test_the_ngram_count_is_of_the_corpus(visit):
    page = visit("One_step?mechanism=growth&sample=hug")
    expect(page.locator(".legend")).to_contain_text("whole words: 3")


def test_a_sentence_that_cannot_be_shown_is_refused_and_can_be_mended(visit):
    page = visit("One_step?" + urlencode({"toy-text": "alone"}))
    expect(page.get_by_test_id("stAlert")).to_contain_text("needs a neighbour")
    page.get_by_label("A sentence or two").fill("never alone")
    page.keyboard.press("Enter")
    expect(page.locator(".tile")).to_have_text(["never", "alone"])


@pytest.mark.parametrize("view", ["step", "hundred", "fasttext"])
def test_pictures_are_not_shrunk_on_a_phone(visit, view):
    page = visit(f"One_step?mechanism={view}")
    page.set_viewport_size({"width": 390, "height": 800})
    picture = page.locator("svg.picture").first
    expect(picture).to_have_attribute("viewBox", re.compile(r"0 0 [23]\d\d "))
    assert picture.evaluate("node => node.getScreenCTM().a") > 0.9


def test_the_default_example_can_be_picked_again_after_typing(visit):
    page = visit("One_step?" + urlencode({"toy-text": "never alone"}))
    page.get_by_role("button", name="Settings").click()
    settle(page)
    page.get_by_role("combobox", name="Example").click()
    page.get_by_role("option", name="A cat eats fish").click()
    expect(page.locator(".tile")).to_have_count(9)
