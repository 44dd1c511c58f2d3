import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from benchmarks.driving import settle

pytestmark = pytest.mark.slow

NODES = ".node:not(.ahead)"


def node(page, name):
    return page.locator(NODES).filter(has=page.locator(f".name:text-is('{name}')"))


def type_into_table(page, row, number):
    settle(page)
    grid = page.get_by_test_id("stDataFrame").bounding_box()
    page.mouse.dblclick(grid["x"] + grid["width"] - 40, grid["y"] + 33 * (row + 0.5))
    page.locator(".gdg-input").fill(number)
    page.wait_for_timeout(200)  # the grid takes the value a frame later
    page.keyboard.press("Enter")


def test_the_page_opens_on_a_win_for_the_beam_and_finds_another(visit):
    page = visit("Search")
    expect(page.locator(".verdict")).to_contain_text("Beam search wins")
    prompt = page.get_by_role("textbox", name="Prompt")
    first = prompt.input_value()
    page.get_by_role("button", name="Find another prompt").click()
    expect(prompt).not_to_have_value(first)
    settle(page)
    expect(page.locator(".text.beam")).to_contain_text(prompt.input_value())
    expect(page.locator(".verdict")).to_contain_text("Beam search wins")


def test_a_pruned_node_expands_and_the_link_remembers_it(visit):
    page = visit("Search?lang=zh&model=table")
    expect(page.locator(".text.beam")).to_contain_text("我喜欢学习0.36")
    expect(page.locator(".text.greedy")).to_contain_text("我喜欢吃饭0.20")
    node(page, "睡").click()
    expect(node(page, "觉")).to_contain_text("×1.00 = 0.10")
    settle(page)
    shared = visit(page.url.split("/", 3)[3])
    expect(node(shared, "觉")).to_be_visible()
    node(shared, "睡").press("Enter")
    expect(node(shared, "觉")).to_have_count(0)


def test_stepping_back_shows_the_leader_of_that_level(visit):
    page = visit("Search?model=table")
    page.locator(".player").press("ArrowLeft")
    expect(page.locator(NODES)).to_have_count(4)
    expect(page.locator(".text.beam")).to_contain_text("I like eating0.50")


def test_editing_the_table_flips_the_winner(visit):
    page = visit("Search?model=table")
    type_into_table(page, 7, "0.4")
    expect(page.locator(".text.beam")).to_contain_text("I like eating rice")
    page.get_by_role("button", name="Undo my edits").click()
    expect(page.locator(".text.beam")).to_contain_text("I like learning things")


def test_the_table_keeps_what_was_typed(visit):
    page = visit("Search?model=table")
    type_into_table(page, 7, "0.0004")
    expect(page.get_by_text("add up to")).to_contain_text("0.1004")
    type_into_table(page, 7, "5")
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("Row 7 has 5")
    page.get_by_role("button", name="Undo my edits").click()
    expect(page.locator(".text.beam")).to_contain_text("I like learning things")


def test_a_verdict_of_length_bias_offers_the_penalty_in_one_click(visit):
    page = visit("Search?model=table&example=ending")
    expect(page.locator(".verdict")).to_contain_text("1 token against 2")
    page.get_by_role("button", name="Apply a length penalty").click()
    expect(page.locator(".text.beam")).to_contain_text("start a <end>")
    expect(page).to_have_url(re.compile("penalty=1"))


def test_a_click_on_an_ngrams_node_shows_its_counts_and_lines(visit):
    page = visit("Search?prompt=The+tiny")
    node(page, "duckling").first.click()
    panel = page.locator(".counts")
    expect(panel).to_contain_text("for “duckling”?")
    expect(panel).to_contain_text("No back-off")
    expect(panel).to_contain_text("The tiny duckling")
    panel.get_by_role("button", name="Close").click()
    expect(panel).to_have_count(0)


def test_a_ban_is_struck_out_and_set_against_the_pinned_run(visit):
    looping = "order=2&depth=20&endings=continue"
    page = visit(f"Search?card=search.ban&{looping}&no_repeat=2&pinned={quote(looping)}")
    expect(page.locator(".node.banned").first).to_be_visible()
    expect(page.locator(".verdict")).to_contain_text("A and B part at step")
    expect(page.locator(".text.pinned .own")).to_be_visible()


def test_no_nodes_overlap_at_width_8_and_depth_15(visit):
    page = visit("Search?beams=8&depth=15&endings=continue")
    expect(page.locator(".node.root")).to_be_visible()
    boxes = page.locator(".node").evaluate_all("all => all.map(n => n.getBoundingClientRect())")
    assert len(boxes) > 8 * 15
    for place, one in enumerate(boxes):
        for other in boxes[:place]:
            beside = one["left"] >= other["right"] or other["left"] >= one["right"]
            assert beside or one["top"] >= other["bottom"] or other["top"] >= one["bottom"]


def test_the_quiz_marks_a_guess_and_gives_the_reason(visit):
    page = visit("Search?model=table&search=quiz")
    for token in ("things", "rice"):
        page.get_by_test_id("stCheckbox").get_by_text(token).click()
    page.get_by_role("button", name="Reveal the survivors").click()
    expect(page.get_by_text("You have them all")).to_contain_text("0.35 = 0.175")


def test_tokens_can_be_picked_by_hand(visit):
    page = visit("Search?model=table&search=hand")
    for token in ("sleeping", "late"):
        page.get_by_test_id("stButton").get_by_text(token).click()
    expect(page.locator(".text.yours")).to_contain_text("I like sleeping late0.10")


def test_a_small_budget_says_that_it_ran_out(visit):
    expect(visit("Search?search=optimum&budget=3").locator(".verdict")).to_contain_text("ran out")


def test_a_missing_model_is_marked_before_the_click(visit):
    page = visit("Search")
    page.get_by_role("combobox", name="Model").click()
    page.get_by_role("option", name="distilgpt2 (download").click()
    expect(page.get_by_role("button", name="Download (")).to_be_visible()


@pytest.mark.parametrize("path", ["Search?search=tree", "Search?search=quiz", "Sampling?top_k=0"])
def test_markup_in_a_token_stays_text(visit, path):
    tokens = ["<img/src=x>", "**x**", ":red[x]"]
    rows = json.dumps([["$x$", token, 0.5 - 0.2 * place] for place, token in enumerate(tokens)])
    page = visit(f"{path}&model=table&table={quote(rows)}")
    for token in tokens:
        for_the_eye = page.get_by_text(token).filter(visible=True)
        expect(for_the_eye.first).to_be_visible()
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_unknown_words_in_a_prompt_are_marked(visit):
    page = visit("Search?prompt=The+zorblat+said")
    expect(page.get_by_text("never seen these")).to_contain_text("zorblat")


def test_a_long_prompt_leaves_the_tree_in_sight(visit):
    page = visit(f"Search?sample=hug&model=words&prompt={'龘' * 300}")
    expect(page.locator(".node.root")).to_be_in_viewport()
    assert page.locator(".summary").bounding_box()["height"] < 130


def test_switching_language_keeps_a_typed_prompt_and_its_sample(visit):
    page = visit("Search")
    page.get_by_role("textbox", name="Prompt").fill("The old queen")
    page.keyboard.press("Enter")
    settle(page)
    page.get_by_text("中文", exact=True).click()
    expect(page).to_have_url(re.compile("lang=zh&sample=en"))
    expect(page.get_by_role("textbox")).to_have_value("The old queen")


def test_switching_language_moves_an_untouched_visit_to_that_languages_sample(visit):
    page = visit("Search")
    page.get_by_text("中文", exact=True).click()
    expect(page).to_have_url(re.compile("lang=zh&sample=zh"))
