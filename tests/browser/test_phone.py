"""At 390 px, with touch."""

import pytest
from playwright.sync_api import expect

from benchmarks.driving import page_link, settle, sub_views, upload
from ui.frame.pages import PAGES

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
NOTICES = "[data-testid=stAlert], [data-testid=stCaptionContainer], .st-key-card, .milestone"
# Whether a box, or one around it, hides some of its text.
IS_CUT = """(notice) => {
    const main = document.querySelector("[data-testid=stMain]");
    const boxes = [...notice.querySelectorAll("*")];
    for (let box = notice; box && box !== main; box = box.parentElement) boxes.push(box);
    return notice.getBoundingClientRect().right > innerWidth || boxes.some((box) =>
        getComputedStyle(box).overflow !== "visible" && !box.matches("[data-testid*=Icon]") &&
        (box.scrollWidth > box.clientWidth + 2 || box.scrollHeight > box.clientHeight + 2));
}"""


def overlap(first, second):
    a, b = first.bounding_box(), second.bounding_box()
    sides = [("x", "width"), ("y", "height")]
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in sides)


def cut_notices(page):
    return [it.inner_text() for it in page.locator(NOTICES).all() if it.evaluate(IS_CUT)]


def test_every_page_fits_and_its_formula_is_whole_or_shows_that_it_scrolls(visit):
    page = visit("", **PHONE)
    for code in PAGES:
        page_link(page, code).click()
        expect(page.locator(f".st-key-here-{code}")).to_be_visible()
        settle(page)
        assert page.get_by_test_id("stMain").evaluate("(it) => it.scrollWidth") <= 390, code
        assert cut_notices(page) == [], code
        page.locator(f".st-key-guide-{code} button").click()
        formula = page.locator(".katex-display").first
        formula.scroll_into_view_if_needed()
        page.evaluate("document.fonts.ready")
        if formula.evaluate("(it) => it.scrollWidth - it.clientWidth > 2"):
            expect(formula).to_have_attribute("data-more", "")
            formula.evaluate("(it) => it.scrollBy(9999, 0)")
        expect(formula).not_to_have_attribute("data-more", "")
        page.get_by_role("dialog").get_by_label("Close").click()
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_neither_the_menu_nor_the_tables_toolbar_covers_a_tab(visit):
    page = visit("Search?model=table", **PHONE)
    tabs = page.locator("[class*=st-key-tabs-]").first
    menu = page.get_by_test_id("stMainMenu")
    assert not overlap(menu, page.locator(".st-key-pages"))
    page.get_by_test_id("stDataFrame").hover()
    toolbar = page.get_by_test_id("stElementToolbarButtonContainer").first
    expect(toolbar).to_be_visible()
    page.wait_for_timeout(500)  # it slides into place
    assert not overlap(toolbar, tabs)
    sub_views(page).first.evaluate("(it) => it.scrollIntoView()")
    expect(menu).not_to_be_in_viewport()


def test_what_was_done_to_a_file_and_why_one_was_refused_are_shown_whole(visit):
    page = visit("", **PHONE)
    text = "The \ufb01rst cat sat.\x01 It slept.<|endoftext|>The dog ran far away.\n" * 40
    upload(page, "a rather long name for a file.txt", text.encode())
    expect(page.get_by_test_id("stAlert").first).to_contain_text("ligatures")
    assert cut_notices(page) == []
    upload(page, "a damaged document with a long name.pdf", b"%PDF-1.4 nothing")
    expect(page.get_by_test_id("stAlertContentError")).to_be_visible()
    assert cut_notices(page) == []
