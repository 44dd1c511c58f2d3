import re

import pytest
from playwright.sync_api import expect

from benchmarks.driving import settle

pytestmark = pytest.mark.slow

ENGLISH = re.compile("[a-z]{3}")


def test_streamlits_words_follow_the_language_and_the_users_do_not(visit):
    page = visit("Search?lang=zh&model=table")
    page.get_by_label("主菜单").click()
    menu = page.get_by_test_id("stMainMenuList")
    expect(menu).to_contain_text("深色")
    expect(menu.get_by_text(ENGLISH).and_(page.locator(":not([translate=no])"))).to_have_count(0)
    page.keyboard.press("Escape")

    page.get_by_test_id("stDataFrame").hover()
    page.get_by_test_id("stElementToolbarButton").first.hover()
    expect(page.get_by_test_id("stTooltipContent")).to_have_text("添加一行")
    page.get_by_role("combobox").first.press_sequentially("zzz")
    expect(page.get_by_test_id("stSelectboxVirtualDropdown")).to_have_text("没有匹配项")

    page = visit("?lang=zh")
    sentence = page.locator(".st-key-sentence input")
    sentence.fill("Print")
    expect(page.get_by_test_id("InputInstructions")).to_contain_text("按回车键确认")
    sentence.press("Enter")
    settle(page)
    expect(sentence).to_have_value("Print")
    expect(page.locator(".stage").first).to_contain_text("Print")
    expect(page.get_by_text("跳到正文")).to_have_count(1)
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")

    page.get_by_text("EN", exact=True).click()
    expect(page.get_by_label("Main menu")).to_be_visible()
    sentence.fill("Dark")
    expect(page.get_by_test_id("InputInstructions")).to_contain_text("Press Enter to apply")


def test_a_tables_number_formats_and_search_are_in_chinese(visit):
    page = visit("Search?lang=zh&model=table")
    table = page.get_by_test_id("stDataFrame")
    corner = {"x": table.bounding_box()["width"] - 24, "y": 18}
    table.hover(position=corner)
    table.click(position=corner, delay=300)
    page.get_by_role("menuitem", name="格式").hover()
    formats = page.get_by_test_id("stDataFrameColumnFormattingMenu")
    expect(formats).to_contain_text("百分比", timeout=5000)
    assert not re.search("[A-Z][a-z]", formats.inner_text())

    page.reload()
    table.hover()
    table.get_by_label("搜索", exact=True).click()
    page.get_by_test_id("search-input").fill("0.")
    expect(table).to_contain_text(re.compile(r"共 [1-9]\d* 项"))
    page.get_by_label("下一项").click()
    expect(table).to_contain_text(re.compile(r"第 \d 项，共 \d+ 项"))
