from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from benchmarks.driving import settle

pytestmark = pytest.mark.slow


def test_the_cut_is_shaded_and_the_number_falls_on_the_drawn_token(visit):
    page = visit("Sampling?model=table&example=nucleus&temperature=1&top_k=0&top_p=0.9")
    expect(page.locator(".row", has=page.locator(".cut"))).to_contain_text("falling")
    expect(page.locator(".foot")).to_contain_text("0.92 bits")
    dart, lit = (page.locator(part).bounding_box() for part in (".pointer", ".strip .lit"))
    assert lit["x"] <= dart["x"] + dart["width"] / 2 <= lit["x"] + lit["width"]


def test_a_link_repeats_the_text_and_another_seed_changes_it(visit):
    page = visit("Sampling?seed=7")
    text = page.locator(".written").text_content()
    expect(visit("Sampling?seed=7").locator(".written")).to_have_text(text)
    page.get_by_role("button", name="Draw again").click()
    expect(page.locator(".written")).not_to_have_text(text)


def test_drawing_again_is_set_against_the_pinned_text(visit):
    page = visit("Sampling")
    page.get_by_role("button", name="Pin as A").click()
    expect(page.locator(".parting-caption")).to_have_text("A and B write the same text.")
    page.get_by_role("button", name="Draw again").click()
    expect(page.locator(".parting-caption")).to_contain_text("A and B part at step")
    assert "&seed=0" in page.url


def test_min_p_and_the_penalty_each_get_a_column(visit):
    rows = quote('[["a","a",0.5],["a","b",0.45],["a","c",0.05]]')
    filters = "temperature=1&top_k=0&top_p=1&min_p=0.2&repetition=2"
    page = visit(f"Sampling?model=table&table={rows}&{filters}")
    expect(page.locator(".head")).to_contain_text("Penalty 2")
    expect(page.locator(".row", has=page.locator(".used"))).to_contain_text("0.500.33")
    expect(page.locator(".row", has=page.locator(".cut"))).to_contain_text("0.067cut")


def test_the_tally_and_the_four_strategies_open_in_chinese(visit):
    page = visit("Sampling?lang=zh&sampling=tally")
    expect(page.locator(".barlayer .point")).to_have_count(11)
    page.get_by_text("四种策略").click()
    settle(page)
    texts = page.locator(".panel .pieces")
    expect(texts).to_have_count(4)
    before = texts.all_text_contents()
    page.locator(".player").press("ArrowRight")
    unchanged = [old == new for old, new in zip(before, texts.all_text_contents(), strict=True)]
    assert unchanged == [True, True, False, False]


def test_the_model_and_prompt_come_along_from_search(visit):
    page = visit("Search?model=words&prompt=The+king")
    page.get_by_role("link", name="Next: Sampling").click()
    expect(page.locator(".written b")).to_have_text("The king")
    expect(page.get_by_role("textbox", name="Prompt")).to_have_value("The king", timeout=10_000)


@pytest.mark.parametrize(
    "link",
    [
        "Sampling?length=60&draw=60",
        "Sampling?length=60&card=sampling.hot&temperature=3&top_k=0&top_p=1",
        "Sampling?length=60&card=sampling.hot&sampling=compare",
        "Search?card=search.ban&order=2&depth=20&endings=continue&no_repeat=2&pinned=depth%3D20",
        "Search?card=search.optimum&search=optimum",
        "Search?card=search.sine&search=candidates&model=table&example=sine",
    ],
)
def test_the_players_bar_stays_on_a_720_px_screen(visit, link):
    page = visit(link)
    expect(page.locator(".player > .bar")).to_be_in_viewport(ratio=1, timeout=5000)
    for token in page.locator(".written .lit").all():
        expect(token).to_be_in_viewport(ratio=0.9, timeout=5000)
