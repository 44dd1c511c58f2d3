"""How long a page takes to answer, as measured inside it by stopwatch.js."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.driving import settle

REPEATS = 3


def open_timed(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(300_000)
    page.add_init_script(path=Path(__file__).with_suffix(".js"))
    page.goto(url)
    page.wait_for_function("pictureTime()")
    page.evaluate("window.firstPicture = pictureTime()")
    settle(page)
    return page


def answer(page: Page, act: Callable[[], None]) -> float:
    page.evaluate("stopwatch.start = stopwatch.end = null")
    act()
    page.wait_for_function("stopwatch.end", timeout=20_000)
    settle(page, 600)
    return float(page.evaluate("stopwatch.end - stopwatch.start"))


def nudge(page: Page) -> tuple[float, float]:
    """Move the first slider by one stop, then to and fro: the first answer, and the usual one."""
    slider = page.get_by_role("slider").first
    keys = ["ArrowLeft", "ArrowRight"] * REPEATS
    first, *later = [answer(page, partial(slider.press, key)) for key in keys]
    return first, median(later)
