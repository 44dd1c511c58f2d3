import os

import pytest
from playwright.sync_api import expect

from benchmarks.driving import CHROMIUM, chromium, serving, settle

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        reason = "No Chromium on PATH; install it, or set CHROMIUM to its path."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    """The app as it is offline, with no pretrained model at hand."""
    with serving(HF_HOME=str(tmp_path_factory.mktemp("hub")), HF_HUB_OFFLINE="1") as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """`visit("Merges?lang=zh")` opens a new visitor's page, with all outside requests blocked.

    The test fails if the page asks for anything outside, throws, or meets an exception. The
    visitor sees only a plain message then; the traceback is in the captured stderr.
    """
    pages, faults = [], []

    def block(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def open_page(path="", *, at=server, **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options)
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.route(lambda url: url.startswith("http") and not url.startswith(at.url), block)
        page.on("pageerror", lambda error: faults.append(str(error)))
        pages.append(page)
        page.goto(f"{at.url}/{path}")
        settle(page)
        return page

    yield open_page
    for page in pages:
        if not page.is_closed():
            faults += page.get_by_test_id("stException").all_inner_texts()
        page.context.close()
    assert not faults
