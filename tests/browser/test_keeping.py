import json
import re
import sys
import zipfile
from urllib.parse import unquote_plus, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.driving import go, page_link, serving, settle, upload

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


@pytest.mark.slow
def test_reading_options_survive_a_reload_and_can_still_be_changed(visit):
    page = visit("?lang=en")
    upload(page, "a.csv", TABLE.encode())
    choose(page, "Text column", "Column: title")
    wait_for_parts(page, 2)
    reload(page)
    expect(page.locator("#preview")).to_contain_text("Crème soup Cold tea")
    choose(page, "Text column", "Column: text")
    expect(page.locator("#preview")).to_contain_text("The soup was very hot.")


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
def test_forget_my_text_leaves_nothing_in_the_browser(visit):
    page = with_diary(visit)
    type_sentence(page, "my secret heron")
    reload(page)
    page.get_by_role("button", name="Forget my text").click()
    page.get_by_role("button", name="Remove it now").click()
    expect(page.get_by_text("Your text is gone")).to_be_visible()
    settle(page)
    assert page.evaluate(STORED) == 0
    expect(page.locator("#preview")).not_to_contain_text("zebrafinch")
    expect(sentence(page)).not_to_have_value("my secret heron")
    stores = page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    assert not re.search("heron|diary", stores + page.url)


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_page_link_opened_in_a_new_tab_has_the_settings_and_the_latest_step(visit):
    page = visit("Merges?sample=hug&seed=7&merge=2")
    page.get_by_role("button", name="Next step").click()
    expect(page).to_have_url(re.compile("merge=3"))
    with page.context.expect_page() as opened:
        page_link(page, "merges").click(modifiers=["ControlOrMeta"])
    expect(opened.value.locator(".player")).to_have_attribute("data-step", "3")
    assert "sample=hug&seed=7" in opened.value.url


@pytest.mark.slow
def test_a_training_goes_on_through_a_reload_and_can_be_stopped_and_started_again(visit):
    page = with_diary(visit, "?lang=en&lm_steps=10000&lm_layers=1&lm_width=32&lm_context=8")
    page_link(page, "language_model").click()
    training = page.locator("[class*=st-key-waiting]").filter(has_text="Training the transformer")
    job = re.search(r"st-key-waiting-\w+", training.get_attribute("class"))[0]
    page.reload()
    expect(training).to_have_class(re.compile(job))
    expect(training).to_contain_text(re.compile(r"[1-9]\d*%"))
    training.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="Start again").click()
    expect(training).to_contain_text(re.compile(r"[1-9]\d*%"))
    expect(page.get_by_role("button", name="Start again")).to_have_count(0)
    training.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("this result is unfinished")).to_be_visible()


@pytest.mark.slow
def test_30_mb_of_vectors_open_on_the_map_and_survive_a_reload_on_another_page(visit, tmp_path):
    rows = np.random.default_rng(0).normal(size=(7500, 1000)).astype("<f4")
    lines = [b"w%d %s\n" % (number, row.tobytes()) for number, row in enumerate(rows)]
    (tmp_path / "mine.bin").write_bytes(b"7500 1000\n" + b"".join(lines))
    page = visit("?lang=en&sample=hug&map=pca")
    page.locator("input[type=file]").set_input_files(tmp_path / "mine.bin")
    expect(page.get_by_text("7,500 words, 1000 numbers each")).to_be_visible()
    wait_for_parts(page, 1)
    go(page, "merges")
    reload(page)
    go(page, "embeddings")
    expect(page.get_by_text("7,500 words, 1000 numbers each")).to_be_visible()


@pytest.mark.slow
def test_the_command_opens_on_its_file_and_a_card_can_be_tried_on_it(visit, tmp_path):
    (tmp_path / "diary.txt").write_text(DIARY)
    command = [sys.executable, "launch.py", tmp_path / "diary.txt"]
    with serving(command=command, **offline(tmp_path)) as server:
        page = visit(at=server)
        expect(page.locator("#preview")).to_contain_text("zebrafinch")
        go(page, "merges")
        page.get_by_role("button", name="Guide").click()
        page.get_by_role("button", name="Try on my text").first.click()
        expect(page).to_have_url(re.compile("card="))
        student = visit(page.url.split("/", 3)[3], at=server)
        expect(student.get_by_role("button", name="Back to my settings")).to_be_visible()
        expect(student.locator(".st-key-badge")).to_contain_text("diary.txt")


@pytest.mark.slow
def test_a_fault_in_a_page_or_a_callback_is_shown_with_no_traceback_or_path(visit, tmp_path):
    faulty = (
        "import launch; from ui.frame.workspace import Workspace as W; "
        "W.run = W.job = W.use_sample = lambda *_, **__: open('/srv/private/file'); launch.main()"
    )
    with serving(command=[sys.executable, "-c", faulty], **offline(tmp_path)) as server:
        page = visit("Merges", at=server)
        expect(page.get_by_text("Something went wrong in Token Trail")).to_be_visible()
        assert not re.search(r"/srv/private|Traceback|\.py\b", page.inner_text("body"))
        page.goto(f"{server.url}/Merges?upload=1")
        page.get_by_role("button", name="Use a sample instead").click()
        fault = page.get_by_test_id("stException")
        assert "went wrong" in fault.evaluate("it => getComputedStyle(it, '::after').content")
        assert not re.search(r"/srv/private|Traceback|\.py\b", fault.text_content())
        page.close()
