import re

import pytest
from playwright.sync_api import expect

from benchmarks.driving import settle

CHINESE = "从前有一个国王，他住在美丽的宫殿里。每天早上，他都到花园里散步。\n" * 20
TABLE = "Survey\n\ntitle;text\nHot soup;The soup was very hot.\nCold tea;The tea was too cold.\n"


def upload(page, **files):
    payloads = [
        {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        for name, data in files.items()
    ]
    page.locator("input[type=file]").set_input_files(payloads)


def choose(page, menu, option):
    settle(page)
    page.get_by_role("combobox", name=re.compile(f"{menu}$")).click()
    page.get_by_role("option", name=option).click()


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_whole_trail_and_the_uploader_fit_the_first_screen(visit, language):
    page = visit(f"?lang={language}")
    expect(page.locator(".trail .vector svg").first).to_be_visible()
    expect(page.locator(".trail")).to_be_in_viewport(ratio=1)
    expect(page.get_by_test_id("stFileUploaderDropzone")).to_be_in_viewport(ratio=1)


def test_an_upload_is_read_survives_a_bad_one_and_follows_a_stages_link(visit):
    page = visit("?lang=en")
    upload(page, **{"king.txt": CHINESE.encode("gbk")})
    expect(page.locator("#preview")).to_contain_text("从前有一个国王")
    settle(page)
    upload(page, **{"cat.png": b"\x89PNG\r\n\x1a\n" + bytes(200)})
    expect(page.get_by_test_id("stAlert")).to_contain_text("cat.png is an image")
    settle(page)
    expect(page.locator("#preview")).to_contain_text("从前有一个国王")
    page.locator(".trail").get_by_role("link", name="Tokens").click()
    expect(page).to_have_url(re.compile("/Merges"))
    expect(page.locator(".st-key-badge")).to_contain_text("king.txt")


@pytest.mark.slow
def test_the_column_and_the_encoding_can_be_changed(visit):
    page = visit("?lang=en")
    upload(page, **{"a.csv": TABLE.replace("Hot", "Crème").encode(), "b.txt": b""})
    expect(page.locator("#preview")).to_have_text("The soup was very hot. The tea was too cold.")
    expect(page.locator(".st-key-read-notices")).to_contain_text("Left out: b.txt is empty")
    choose(page, "Text column", "Column: title")
    expect(page.locator("#preview")).to_have_text("Crème soup Cold tea")
    choose(page, "Text encoding", "Windows-1252")
    expect(page.locator("#preview")).to_have_text("CrÃ¨me soup Cold tea")


@pytest.mark.slow
def test_pasted_markup_stays_text_and_is_at_hand_after_a_sample(visit):
    typed = "<img src=x onerror=alert(1)> **x** $x$ :red[x] %{x} </b>"
    page = visit("?lang=en")
    page.get_by_role("button", name="Paste").click()
    page.get_by_label("Paste or type a text").fill(typed)
    page.get_by_role("button", name="Use this text").click()
    expect(page.locator("#preview")).to_have_text(typed)
    choose(page, "Corpus", "hug, pug, pun")
    expect(page.locator("#preview")).to_contain_text("pug pug")
    choose(page, "Corpus", "My own text")
    expect(page.locator("#preview")).to_have_text(typed)
    expect(page.locator(".trail .text")).to_contain_text("<imgsrc=x")


@pytest.mark.slow
def test_a_sample_chosen_after_a_refusal_stays_chosen(visit):
    page = visit("?lang=en")
    upload(page, **{"a.csv": TABLE.encode()})
    expect(page.locator("#preview")).to_contain_text("The soup")
    upload(page, **{"b.txt": b"word"})
    expect(page.get_by_text("holds only one word")).to_be_visible()
    choose(page, "Corpus", "Chinese little world")
    expect(page).to_have_url(re.compile("sample=world-zh"))
    settle(page)
    page.get_by_role("button", name="Another").click()
    expect(page).to_have_url(re.compile(r"sample=world-zh&seed=0&text=[^&]*$"))


@pytest.mark.slow
def test_start_waits_for_a_file_that_is_still_on_its_way(visit):
    page, held = visit("?lang=en"), []
    page.route("**/upload_file/**", lambda route: held.append(route))
    upload(page, **{"king.txt": CHINESE.encode()})
    start = page.locator(".st-key-start button")
    expect(start).to_have_css("pointer-events", "none")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    start.click()
    expect(page.locator(".st-key-badge")).to_contain_text("king.txt")
