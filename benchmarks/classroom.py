"""Thirty visitors on one small server, all at the same moment, and one onlooker in Chromium."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

import psutil

from benchmarks.driving import chromium, serving
from benchmarks.harness import Report
from benchmarks.scripted_tab import Tab
from benchmarks.stopwatch import nudge, open_timed
from ui.frame.pages import PAGES
from ui.host import MEGABYTE, MEMORY_BYTES
from ui.jobs.housekeeping import GRACE_SECONDS

VISITORS = 30
SMALL_BUDGET = 600  # MB, under Streamlit Cloud's low end
MAIN_ROAD = ["merges", "embeddings", "search"]


@dataclass
class Room:
    process: psutil.Process
    tabs: list[Tab]
    peak: int = 0

    async def watch(self) -> None:
        while True:
            self.peak = max(self.peak, self.process.memory_info().rss)
            await asyncio.sleep(0.01)

    async def measure(self, report: Report, step: str, acts: Iterable[Awaitable[None]]) -> None:
        start, errors, self.peak = time.perf_counter(), sum(it.errors for it in self.tabs), 0
        await asyncio.gather(*acts)
        report.row(
            step=step,
            all_served_s=time.perf_counter() - start,
            errors=sum(tab.errors for tab in self.tabs) - errors,
            peak_MB=self.peak // MEGABYTE,
            then_MB=self.process.memory_info().rss // MEGABYTE,
        )


def run(report: Report) -> None:
    report.section("An onlooker's slider on Beam search, while thirty pages wait for a race (ms)")
    asyncio.run(_look_on(report))
    report.section(f"The default sample, with a seed each, in {SMALL_BUDGET} MB")
    asyncio.run(_walk(report, SMALL_BUDGET, VISITORS, []))
    if report.quick:
        return
    for name, length, stride in ("wikipedia", 600_000, 600_000), ("chinese", 200_000, 25_000):
        report.section(f"A seed and 0.6 MB of {name} each, in {SMALL_BUDGET} MB")
        text = report.text(name)
        texts = [text[number * stride :][:length] for number in range(VISITORS)]
        asyncio.run(_walk(report, SMALL_BUDGET, VISITORS, texts, leave=name == "wikipedia"))
        report.section(f"One visitor with 20 MB of {name}, in the default budget")
        asyncio.run(_walk(report, MEMORY_BYTES // MEGABYTE, 1, [report.text(name, 19.9)]))


@asynccontextmanager
async def _room(budget: int, count: int) -> AsyncIterator[Room]:
    """A new server with its hosted limits, and visitors who each have their own seed."""
    with serving(
        TOKENTRAIL_MEMORY_MB=str(budget),
        STREAMLIT_SERVER_ENABLE_XSRF_PROTECTION="false",  # a scripted tab has no cookie
    ) as server:
        tabs = [Tab(server.url, f"seed={seed}") for seed in range(1, count + 1)]
        room = Room(psutil.Process(server.pid), tabs)
        async with asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(room.watch())
            for tab in tabs:
                await tab.connect(tasks)
            yield room
            watching.cancel()
            await asyncio.gather(*(tab.close() for tab in tabs))


async def _walk(
    report: Report, budget: int, count: int, texts: Sequence[str], *, leave: bool = False
) -> None:
    async with _room(budget, count) as room:
        await room.measure(report, "home", (tab.open("") for tab in room.tabs))
        if texts:
            uploads = map(Tab.upload, room.tabs, map(str.encode, texts), strict=True)
            await room.measure(report, "upload", uploads)
        for code in MAIN_ROAD:
            await room.measure(report, code, (tab.open(PAGES[code].path) for tab in room.tabs))
        if leave:
            grace = asyncio.sleep(GRACE_SECONDS + 10)
            await room.measure(report, "leave", [grace, *(tab.close() for tab in room.tabs)])


async def _look_on(report: Report) -> None:
    async with _room(MEMORY_BYTES // MEGABYTE, VISITORS) as room:
        address = f"{room.tabs[0].url}/{PAGES['search'].path}"
        idle = await asyncio.to_thread(_slider, address)
        for tab in room.tabs:  # nine models each, so that the queue outlasts the timing
            tab.query += "&vectors=race"
        waits = [asyncio.create_task(tab.open(PAGES["embeddings"].path)) for tab in room.tabs]
        while not all(tab.polls for tab in room.tabs):
            await asyncio.sleep(0.5)
        start, polls = time.perf_counter(), sum(tab.polls for tab in room.tabs)
        busy = await asyncio.to_thread(_slider, address)
        polls = sum(tab.polls for tab in room.tabs) - polls
        report.row(
            idle=idle,
            busy=busy,
            polls_a_second=polls / (time.perf_counter() - start),
            still_waiting=sum(not tab.finished.is_set() for tab in room.tabs),
        )
        for waiting in waits:
            waiting.cancel()


def _slider(address: str) -> float:
    with chromium() as browser, open_timed(browser, address) as page:
        return sorted(nudge(page)[1] for _ in range(3))[1]
