"""Every page and sub-view in Chromium, beside a bare Streamlit page with one chart."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.driving import chromium, page_link, serving, settle, sub_views, upload
from benchmarks.harness import Report
from ui.trail import PAGES

HERE = Path(__file__).parent
REPEATS = 3

_STEPS = """player => {
    const scrubber = player.querySelector('.bar input');
    return Math.max(...Array.from({length: 40}, (_, i) => {
        const start = performance.now();
        scrubber.value = Math.round(scrubber.max * ((i * 0.618) % 1));
        scrubber.dispatchEvent(new Event('input'));
        player.offsetHeight;  // forces the layout
        return performance.now() - start;
    }));
}"""


def run(report: Report) -> None:
    with chromium() as browser:
        _fresh_install(report, browser)
        with serving(HERE / "bare" / "bare.py") as bare, serving() as app:
            report.section("First picture on a warm server, in a new browser (ms)")
            yardstick = _first_picture(browser, bare.url)
            report.row(page="bare page", ms=round(yardstick), ratio=1.0)
            for code in PAGES:
                ms = _first_picture(browser, f"{app.url}/{PAGES[code].path}")
                report.row(page=code, ms=round(ms), ratio=ms / yardstick)

            with _open(browser, bare.url) as page:
                rerun = _nudge(page, 0)[1]
            corpora: dict[str, str | None] = {"default sample": None}
            if not report.quick:
                corpora |= {name: report.text(name) for name in ("austen", "chinese", "wikipedia")}
            for name, text in corpora.items():
                report.section(f"Controls on {name} (ms); the bare page reruns in {rerun:.0f}")
                with _open(browser, app.url) as page:
                    _walk(report, page, text, rerun)
            _longest_record(report, browser, app.url)


def _open(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(300_000)
    page.add_init_script(path=HERE / "stopwatch.js")
    page.goto(url)
    page.wait_for_function("pictureTime()")
    page.evaluate("window.firstPicture = pictureTime()")
    settle(page)
    return page


def _first_picture(browser: Browser, url: str, repeats: int = REPEATS) -> float:
    """The median, after one visit that warms the server if there are several."""
    times = []
    for _ in range(repeats + (repeats > 1)):
        with _open(browser, url) as page:
            times.append(float(page.evaluate("firstPicture")))
    return median(times[-repeats:])


def _fresh_install(report: Report, browser: Browser) -> None:
    report.section("First picture with nothing compiled, from starting the server (s)")
    for code in PAGES:
        with tempfile.TemporaryDirectory() as empty:
            start = time.perf_counter()
            with serving(NUMBA_CACHE_DIR=empty) as app:
                starting = time.perf_counter() - start
                ms = _first_picture(browser, f"{app.url}/{PAGES[code].path}", repeats=1)
        report.row(page=code, seconds=starting + ms / 1000)


def _answer(page: Page, act: Callable[[], None]) -> float:
    page.evaluate("stopwatch.start = stopwatch.end = null")
    act()
    page.wait_for_function("stopwatch.end", timeout=20_000)
    settle(page, 600)
    return float(page.evaluate("stopwatch.end - stopwatch.start"))


def _nudge(page: Page, index: int) -> tuple[float, float]:
    """Move a slider by one stop, then to and fro: the first answer, and the usual one."""
    slider = page.get_by_role("slider").nth(index)
    keys = ["ArrowLeft", "ArrowRight"] * REPEATS
    first, *later = [_answer(page, partial(slider.press, key)) for key in keys]
    return first, median(later)


def _walk(report: Report, page: Page, text: str | None, rerun: float) -> None:
    """`first` includes any training; `again` is a control on a trained result."""

    def row(feature: str, first: float, again: float) -> None:
        report.row(feature=feature, first=round(first), again=round(again), ratio=again / rerun)

    if text is not None:
        start = time.perf_counter()
        upload(page, "corpus.txt", text.encode())
        report.row(megabytes=len(text.encode()) / 1e6, upload_s=time.perf_counter() - start)
    for code in list(PAGES)[1:]:
        opening = _answer(page, page_link(page, code).click)
        tabs = sub_views(page).all()
        home = next(tab for tab in tabs if tab.get_attribute("aria-checked") == "true")
        returns = []
        for tab in tabs:
            # The race trains nine models: minutes on a large corpus, by design.
            if tab is not home and not (text and tab.inner_text() == "Race"):
                times = []
                for _ in range(2):
                    times.append(_answer(page, tab.click))
                    returns.append(_answer(page, home.click))
                row(f"{code}: {tab.inner_text()}", *times)
        row(f"{code}: {home.inner_text()}", opening, median(returns))
        if code in ("search", "sampling"):
            row(f"{code}: a slider", *_nudge(page, 0))


def _longest_record(report: Report, browser: Browser, url: str) -> None:
    report.section("The player's slowest of 40 jumps, with layout (ms)")
    with _open(browser, f"{url}/?vocabulary=32000&upload=1") as page:
        upload(page, "corpus.txt", report.text("wikipedia", 5).encode())
        page_link(page, "merges").click()
        page.locator(".player .counter").filter(has_text="/ 3").wait_for()
        player = page.locator(".player")
        steps = player.locator(".bar input").get_attribute("max")
        report.row(merges=int(steps or 0), ms=player.evaluate(_STEPS))
