import json
import re
import zipfile
from urllib.parse import unquote_plus, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.driving import page_link, serving, settle, upload

DIARY = "The zebrafinch sang by the old mill all day. A heron stood in the cold river.\n" * 30
OTHER = "Rain fell on the town for a week. Nobody went to the market that day.\n" * 30
TABLE = "title;text\n" + "Crème soup;The soup was very hot.\nCold tea;The tea was too cold.\n" * 9

STORED = """async () => {
    const database = await new Promise((done) => {
        indexedDB.open("token-trail").onsuccess = (event) => done(event.target.result);
    });
    const parts = await new Promise((done) => {
        database.transaction("parts").objectStore("parts").count().onsuccess =
            (event) => done(event.target.result);
    });
    database.close();
    return parts;
}"""


def wait_for_parts(page, count):
    for _ in range(300):
        if page.evaluate(STORED) == count:
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"The browser holds {page.evaluate(STORED)} parts, not {count}.")


def with_diary(visit, path="?lang=en", **options):
    page = visit(path, **options)
    upload(page, "diary.txt", DIARY.encode())
    wait_for_parts(page, 1)
    return page


def sentence(page):
    return page.get_by_role("textbox", name="Your sentence")


def type_sentence(page, text):
    sentence(page).fill(text)
    sentence(page).press("Enter")
    settle(page)


def choose(page, menu, option):
    settle(page)
    page.get_by_role("combobox", name=re.compile(f"{menu}$")).click()
    page.get_by_role("option", name=option).click()
    settle(page)


def reload(page):
    page.reload()
    settle(page)


def try_a_card(page):
    page.get_by_role("button", name="Guide").click()
    page.get_by_role("button", name="Try this").first.click()
    expect(page.get_by_role("button", name="Back to my settings")).to_be_visible()
    settle(page)


def offline(tmp_path):
    return {"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}


def test_a_reload_brings_back_the_text_the_sentence_and_what_a_card_set_aside(visit):
    page = with_diary(visit, "?lang=en&seed=7")
    type_sentence(page, "my secret heron")
    assert "heron" not in page.url
    reload(page)
    expect(page.locator("#preview")).to_contain_text("zebrafinch")
    expect(sentence(page)).to_have_value("my secret heron")
    try_a_card(page)
    reload(page)
    expect(page.get_by_role("button", name="Forget my text")).to_be_visible()
    page.get_by_role("button", name="Back to my settings").click()
    expect(sentence(page)).to_have_value("my secret heron")
    expect(page.locator("#preview")).to_contain_text("zebrafinch")
    assert "seed=7" in page.url


def test_reading_options_survive_a_reload_and_can_still_be_changed(visit):
    page = visit("?lang=en")
    upload(page, "a.csv", TABLE.encode())
    choose(page, "Text column", "Column: title")
    wait_for_parts(page, 2)
    reload(page)
    expect(page.locator("#preview")).to_contain_text("Crème soup Cold tea")
    choose(page, "Text column", "Column: text")
    expect(page.locator("#preview")).to_contain_text("The soup was very hot.")


def test_a_text_that_the_browser_has_lost_is_asked_for_by_name(visit):
    page = with_diary(visit)
    type_sentence(page, "my secret heron")
    page.add_init_script("delete IDBFactory.prototype.open")
    reload(page)
    expect(page.locator(".st-key-missing")).to_contain_text("diary.txt could not be brought back")
    expect(page.locator("#preview")).to_have_count(0)
    upload(page, "other.txt", OTHER.encode())
    expect(page.locator("#preview")).to_contain_text("Rain fell")
    expect(sentence(page)).not_to_have_value("my secret heron")


def test_the_next_person_is_not_shown_it_and_a_stale_copy_is_cleared(visit):
    first = with_diary(visit)
    address = first.url
    second = first.context.new_page()
    second.goto(address)
    expect(second.locator(".st-key-missing")).to_contain_text("someone's own text")
    assert not re.search("zebrafinch|diary", second.inner_text("body"))
    assert second.evaluate(STORED) == 1  # its tab is still open
    first.goto("about:blank")
    second.clock.install()
    second.clock.fast_forward("03:00")
    second.reload()
    wait_for_parts(second, 0)


def test_forget_my_text_leaves_nothing_in_the_browser(visit):
    page = with_diary(visit)
    type_sentence(page, "my secret heron")
    reload(page)
    page.get_by_role("button", name="Forget my text").click()
    expect(page.locator("#preview")).not_to_contain_text("zebrafinch")
    wait_for_parts(page, 0)
    settle(page)
    expect(sentence(page)).not_to_have_value("my secret heron")
    stores = page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    assert not re.search("heron|diary", stores + page.url)


def test_share_leaves_the_text_out_until_it_is_put_in_and_copies_without_https(visit):
    page = with_diary(visit)
    type_sentence(page, "my secret heron")
    page.evaluate("document.addEventListener('copy', () => copied = document.activeElement.value)")
    page.get_by_role("button", name="Share").click()
    link = page.get_by_role("dialog").locator("code")
    expect(link).to_contain_text("upload=1")
    expect(link).not_to_contain_text("heron")
    page.get_by_text("Put these in the link too").click()
    expect(link).to_contain_text("heron")
    settle(page)
    page.get_by_role("button", name="Copy the link").click()
    assert page.evaluate("copied") == link.inner_text().strip()
    assert "my secret heron" in unquote_plus(page.evaluate("copied"))


def test_a_file_that_fails_on_its_way_or_is_over_the_cap_is_named(visit, tmp_path):
    page = visit("?lang=en")
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(60_000_000)
    (tmp_path / "diary.txt").write_text(DIARY)
    page.locator("input[type=file]").set_input_files(sorted(tmp_path.iterdir()))
    expect(page.locator("#preview")).to_contain_text("zebrafinch")
    settle(page)
    expect(page.get_by_text("it is 60.0 MB. This server takes up to 20 MB")).to_be_visible()
    page.route("**/upload_file/**", lambda route: route.abort())
    upload(page, "other.txt", OTHER.encode())
    expect(page.get_by_text("other.txt did not reach the server")).to_be_visible()
    expect(page.get_by_test_id("stFileChip")).to_have_count(0)


@pytest.mark.slow
def test_a_restart_loses_nothing_and_a_project_opens_on_the_new_server(visit, tmp_path):
    with serving(**offline(tmp_path)) as old:
        page = with_diary(visit, "?lang=en&seed=7", at=old)
        type_sentence(page, "my secret heron")
        page.get_by_role("button", name="Project").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Save project").click()
        saved = download.value.path()
        page.keyboard.press("Escape")
    assert json.loads(zipfile.ZipFile(saved).read("manifest.json"))["version"] == 1
    app = page.get_by_test_id("stApp")
    expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    with serving(port=urlsplit(old.url).port, **offline(tmp_path)) as new:
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=120_000)
        page_link(page, "merges").click()
        expect(page.locator(".st-key-badge")).to_contain_text("diary.txt")
        expect(sentence(page)).to_have_value("my secret heron")
        assert "seed=7" in page.url

        stranger = visit("?lang=en", at=new)
        expect(stranger.locator("#preview")).not_to_contain_text("zebrafinch")
        upload(stranger, "cut.tokentrail", saved.read_bytes()[:-40])
        expect(stranger.get_by_test_id("stAlert")).to_contain_text("is damaged")
        upload(stranger, download.value.suggested_filename, saved.read_bytes())
        expect(stranger.locator("#preview")).to_contain_text("zebrafinch")
        expect(sentence(stranger)).to_have_value("my secret heron")
        assert "seed=7" in stranger.url
