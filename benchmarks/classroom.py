"""Thirty visitors on one server, all on loopback. Each is a real page in Chromium."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from urllib.parse import urljoin

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.driving import FAULTS, chromium, page_link, serving, settle, upload
from benchmarks.harness import Report
from benchmarks.stopwatch import nudge, open_timed
from ui.host import MEGABYTE, MEMORY_BYTES
from ui.jobs.housekeeping import GRACE_SECONDS

VISITORS = 30
SMALL_BUDGET = "600"  # MB, under Streamlit Cloud's low end
WAITING = "[class*=st-key-waiting]"
MAIN_ROAD = ["merges", "embeddings", "search"]


@dataclass
class Meter:
    process: psutil.Process
    peak: int = 0

    @property
    def megabytes(self) -> int:
        return int(self.process.memory_info().rss // 1_000_000)

    @property
    def cpu_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))


def run(report: Report) -> None:
    with chromium() as browser:
        report.section(f"The default sample, with a seed each, in {SMALL_BUDGET} MB")
        with _class(browser, VISITORS, SMALL_BUDGET) as (meter, pages):
            _walk_together(report, meter, pages)

        report.section(f"A seed and 0.6 MB of Wikipedia each, in {SMALL_BUDGET} MB")
        text = report.text("wikipedia")
        with _class(browser, VISITORS, SMALL_BUDGET) as (meter, pages):
            report.row(before_uploads_MB=meter.megabytes)
            for number, page in enumerate(pages):
                upload(page, "mine.txt", text[number * 600_000 :][:600_000].encode())
            _walk_together(report, meter, pages)
            _look_on(report, browser, pages)
            for page in pages:
                page.context.close()
            time.sleep(GRACE_SECONDS + 10)
            report.row(peak_MB=meter.peak // 1_000_000, after_they_left_MB=meter.megabytes)

        report.section("One 20 MB upload")
        for name in () if report.quick else ("wikipedia", "chinese"):
            with _class(browser, 1, str(MEMORY_BYTES // MEGABYTE)) as (meter, pages):
                upload(pages[0], "mine.txt", report.text(name, 19.9).encode())
                _walk_together(report, meter, pages, corpus=name)


@contextmanager
def _class(browser: Browser, count: int, budget: str) -> Iterator[tuple[Meter, list[Page]]]:
    """A new server with its hosted limits, and `count` visitors on Home, each with their seed."""
    with serving(TOKENTRAIL_MEMORY_MB=budget) as server:
        meter = Meter(psutil.Process(server.pid))
        threading.Thread(target=_watch, args=[meter], daemon=True).start()
        pages = [browser.new_page() for _ in range(count)]
        for seed, page in enumerate(pages, 1):
            page.goto(f"{server.url}/?seed={seed}")
            settle(page)
        yield meter, pages
        for page in pages:
            page.context.close()


def _watch(meter: Meter) -> None:
    with suppress(psutil.NoSuchProcess):
        while True:
            meter.peak = max(meter.peak, meter.process.memory_info().rss)
            time.sleep(0.02)


def _look_on(report: Report, browser: Browser, pages: list[Page]) -> None:
    """One more visitor moves a slider on a trained page, while all the others queue for jobs.

    The others' pages take most of this machine's processor, as they would not in a classroom. So
    the slider is also timed with those pages paused. Their jobs go on, but their polls do not.
    """
    with open_timed(browser, urljoin(pages[0].url, "Search")) as onlooker:
        _, idle = nudge(onlooker)
        for page in pages:
            page_link(page, "embeddings").dispatch_event("click")
        for page in pages:  # nine models each, so that the queue outlasts the timing
            page.get_by_text("Race", exact=True).first.dispatch_event("click")
        pages[-1].locator(WAITING).first.wait_for(timeout=180_000)
        tabs = [page.context.new_cdp_session(page) for page in pages]
        for paused in (True, False):
            for tab in tabs:
                tab.send("Debugger.enable" if paused else "Debugger.disable")
                if paused:
                    tab.send("Debugger.pause")
            _, busy = nudge(onlooker)
            report.row(other_pages_paused=str(paused), slider_idle_ms=idle, slider_busy_ms=busy)
        report.row(still_waiting=sum(page.locator(WAITING).count() > 0 for page in pages))


def _walk_together(report: Report, meter: Meter, pages: list[Page], **cells: object) -> None:
    for code in MAIN_ROAD:
        start, cpu = time.perf_counter(), meter.cpu_seconds
        for page in pages:
            page_link(page, code).dispatch_event("click")
        queued = sum(page.get_by_text("in the queue").count() for page in pages)
        for page in pages:
            page.locator(f".st-key-here-{code}").wait_for(timeout=180_000)
            page.locator(f".player, {FAULTS}").first.wait_for(timeout=600_000)
        report.row(
            **cells,
            visitors=len(pages),
            page=code,
            all_served_s=time.perf_counter() - start,
            server_cpu_s=meter.cpu_seconds - cpu,
            saw_their_place=queued,
            errors=sum(page.locator(FAULTS).count() for page in pages),
            peak_MB=meter.peak // 1_000_000,
            torch_loaded=any("libtorch" in part.path for part in meter.process.memory_maps()),
        )
