"""An upload really leaves the server, and comes back from the tab after an outage of any length."""

import json
import re
import sys
import time
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from benchmarks.driving import ROOT, go, serving, settle, upload
from ui.frame.pages import PAGES

pytestmark = pytest.mark.slow

# The brackets keep the pattern from finding itself.
MARKERS = "zqxj[k]marker|饕餮(?:獬)豸"
DIARY = (
    "The zqxjkmarker sang by the old mill all day. A heron saw the zqxjkmarker in the river.\n"
    "国王看见了饕餮獬豸，他很高兴。\n"
) * 40

KEEP_SOCKET = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) { window.socket = this; send.call(this, data); };
}"""


class Memory:
    def __init__(self, folder):
        self.folder = folder

    def holders(self):
        (self.folder / "asking").write_text(MARKERS, "utf-8")
        (self.folder / "asking").replace(self.folder / "question")
        for _ in range(3000):
            if (answer := self.folder / "answer").exists():
                found = json.loads(answer.read_text())
                answer.unlink()
                return found
            time.sleep(0.1)
        raise AssertionError("The server did not answer.")

    def wait_until_clean(self):
        for _ in range(4):
            time.sleep(12)  # the grace period, and two rounds of housekeeping
            if not (found := self.holders()):
                return
        raise AssertionError(f"The text is still held by {found}.")


@pytest.fixture(scope="module")
def searchable(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    script = Path(__file__).with_name("searchable_server.py")
    command = [sys.executable, script, "run", ROOT / "app.py"]
    environment = {"SEARCH_FOLDER": str(folder), "HF_HOME": str(folder), "HF_HUB_OFFLINE": "1"}
    with serving(command=command, **environment) as server:
        yield server, Memory(folder)


def with_diary(visit, server):
    page = visit("?lang=en&sample=hug&seed=7&lm_steps=20", at=server)
    upload(page, "zqxjkmarker.txt", DIARY.encode())
    sentence = page.get_by_role("textbox", name="Your sentence")
    sentence.fill("my zqxjkmarker sang")
    sentence.press("Enter")
    settle(page)
    return page


def save_project(page):
    page.get_by_role("button", name="Project").click()
    with page.expect_download():
        page.get_by_role("button", name="Save project").click()
    page.keyboard.press("Escape")


def test_forget_my_text_leaves_no_word_of_it_on_the_server(visit, searchable):
    server, memory = searchable
    page = with_diary(visit, server)
    for code in [*PAGES, "home"][1:]:
        go(page, code)
        assert not re.search(MARKERS, unquote(page.url))
    save_project(page)
    assert memory.holders()
    page.get_by_role("button", name="Forget my text").click()
    page.get_by_role("button", name="Remove it now").click()
    expect(page.get_by_text("Your text is gone")).to_be_visible()
    settle(page)
    memory.wait_until_clean()


def test_a_text_leaves_an_idle_server_in_an_outage_and_the_tab_brings_it_back(visit, searchable):
    server, memory = searchable
    page = with_diary(visit, server)
    page.evaluate(KEEP_SOCKET)
    go(page, "encoding")
    assert memory.holders()
    page.route("**/_stcore/**", lambda route: route.abort())  # the tab cannot reconnect
    page.evaluate("socket.close()")
    memory.wait_until_clean()
    page.unroute("**/_stcore/**")
    app = page.get_by_test_id("stApp")
    expect(app).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=120_000)
    go(page, "merges")
    expect(page.locator(".st-key-badge")).to_contain_text("zqxjkmarker.txt")
    expect(page.get_by_role("textbox", name="Your sentence")).to_have_value("my zqxjkmarker sang")
    assert "seed=7" in page.url
    go(page, "home")
    save_project(page)
    page.close()
    memory.wait_until_clean()
