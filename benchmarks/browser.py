"""Every page and sub-view in Chromium, beside a bare Streamlit page with one chart."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.driving import FAULTS, ROOT, chromium, go, page_link, serving, sub_views, upload
from benchmarks.harness import Report
from benchmarks.stopwatch import REPEATS, answer, nudge, open_timed
from ui.frame.pages import PAGES

HERE = Path(__file__).parent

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

            with open_timed(browser, bare.url) as page:
                rerun = nudge(page)[1]
            corpora: dict[str, str | None] = {"default sample": None}
            if not report.quick:
                corpora |= {name: report.text(name) for name in ("austen", "chinese", "wikipedia")}
            for name, text in corpora.items():
                report.section(f"Controls on {name} (ms); the bare page reruns in {rerun:.0f}")
                with open_timed(browser, app.url) as page:
                    _walk(report, page, text, rerun)
            _longest_record(report, browser, app.url)


def _first_picture(browser: Browser, url: str) -> float:
    """The median, after one visit that warms the server."""
    times = []
    for _ in range(REPEATS + 1):
        with open_timed(browser, url) as page:
            times.append(float(page.evaluate("firstPicture")))
    return median(times[1:])


def _fresh_install(report: Report, browser: Browser) -> None:
    report.section("Home's first visit, from starting the server (s)")
    launch = [sys.executable, str(ROOT / "launch.py")]
    for route, command in ("run.py", launch), ("tokentrail", launch), ("streamlit run", []):
        with tempfile.TemporaryDirectory() as empty:
            start = time.perf_counter()
            if route == "run.py":  # the last step of its install
                warm_up = [sys.executable, "-m", "ui.frame.warm_up"]
                subprocess.check_call(warm_up, env=os.environ | {"NUMBA_CACHE_DIR": empty})
            installing, start = time.perf_counter() - start, time.perf_counter()
            with serving(command=command, NUMBA_CACHE_DIR=empty) as app:
                starting = time.perf_counter() - start
                with open_timed(browser, app.url) as page:
                    first, whole = page.evaluate("firstPicture"), time.perf_counter() - start
        report.row(
            route=route,
            compiling_at_install=round(installing, 1),
            first_picture=starting + first / 1000,
            whole_page=whole,
        )


def _walk(report: Report, page: Page, text: str | None, rerun: float) -> None:
    """`first` includes any training; `again` is a control on a trained result."""

    answers: list[float] = []

    def row(feature: str, first: float, again: float) -> None:
        answers.append(again)
        report.row(feature=feature, first=round(first), again=round(again), ratio=again / rerun)

    if text is not None:
        start = time.perf_counter()
        upload(page, "corpus.txt", text.encode())
        report.row(megabytes=len(text.encode()) / 1e6, upload_s=time.perf_counter() - start)
    for code in list(PAGES)[1:]:
        opening = answer(page, page_link(page, code).click)
        tabs = sub_views(page).all()
        home = next(tab for tab in tabs if tab.get_attribute("aria-checked") == "true")
        returns = []
        for tab in tabs:
            # The race trains nine models: minutes on a large corpus, by design.
            if tab is not home and not (text and tab.inner_text() == "Race"):
                times = []
                for _ in range(2):
                    times.append(answer(page, tab.click))
                    refused = " (refused)" * bool(page.locator(FAULTS).count())
                    returns.append(answer(page, home.click))
                row(f"{code}: {tab.inner_text()}{refused}", *times)
        row(f"{code}: {home.inner_text()}", opening, median(returns))
        if code in ("search", "sampling"):
            row(f"{code}: a slider", *nudge(page))
    report.row(
        controls=len(answers),
        median=round(median(answers)),
        slowest=round(max(answers)),
        within_twice_bare=sum(ms <= 2 * rerun for ms in answers),
        within_160=sum(ms <= 160 for ms in answers),
    )


def _longest_record(report: Report, browser: Browser, url: str) -> None:
    report.section("The player's slowest of 40 jumps, with layout (ms)")
    with open_timed(browser, f"{url}/?vocabulary=32000&upload=1") as page:
        upload(page, "corpus.txt", report.text("wikipedia", 5).encode())
        go(page, "merges")
        player = page.locator(".player")
        steps = player.locator(".bar input").get_attribute("max")
        report.row(merges=int(steps or 0), ms=player.evaluate(_STEPS))
