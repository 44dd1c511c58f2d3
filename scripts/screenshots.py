"""Remakes docs/images from a book: `python -m scripts.screenshots book.txt`. It needs Chromium."""

import argparse
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from benchmarks.driving import FAULTS, ROOT, chromium, page_link, serving, settle, upload

IMAGES = ROOT / "docs/images"
ANIMATION_SIZE = (960, 540)
ANIMATION_BYTES = 2_000_000
HOLD_MILLISECONDS = 1800  # on the last frame of each page
# By page: the frames that it gets, the milliseconds of each, and the one that is its screenshot.
SCENES = {"merges": (14, 450, -3), "embeddings": (11, 300, -1), "search": (6, 600, -1)}


def screenshot(page: Page) -> Image.Image:
    if faults := page.locator(FAULTS).all_inner_texts():
        raise SystemExit(f"The page shows an error: {faults[0]}")
    return Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def frames_of(page: Page, count: int) -> list[Image.Image]:
    """Scrubs through the page's player. A long one gets most frames early, where most happens."""
    slider = page.locator(".player .track input").first
    last = int(slider.get_attribute("max") or 0)
    spread = np.geomspace(1, last, count) if last > 100 else np.linspace(0, last, count)
    frames = []
    for step in np.unique(spread.round().astype(int)):
        slider.evaluate("(it, step) => { it.value = step; it.oninput(); }", int(step))
        page.wait_for_timeout(700)  # for what glides on a canvas
        frames.append(screenshot(page))
    return frames


def for_animation(frames: list[Image.Image]) -> list[Image.Image]:
    """With one palette and no dither, a GIF stores only what changes between frames."""
    small = [frame.resize(ANIMATION_SIZE, Image.Resampling.LANCZOS) for frame in frames]
    strip = np.vstack([np.asarray(frame) for frame in small])
    palette = Image.fromarray(strip).quantize(255, Image.Quantize.FASTOCTREE)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in small]


def remake(book: Path) -> None:
    animation: list[Image.Image] = []
    durations: list[int] = []
    with serving() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=1.25)
        page.set_default_timeout(180_000)
        page.goto(server.url)
        settle(page, 600)
        upload(page, book.name, book.read_bytes())
        screenshot(page).save(IMAGES / "home.png", optimize=True)
        for code, (count, milliseconds, still) in SCENES.items():
            page_link(page, code).click()
            page.locator(f".st-key-here-{code}").wait_for()
            page.mouse.move(0, 0)
            settle(page, 600)
            frames = frames_of(page, count)
            frames[still].save(IMAGES / f"{code}.png", optimize=True)
            animation += for_animation(frames)
            durations += [milliseconds] * (len(frames) - 1) + [HOLD_MILLISECONDS]
    path = IMAGES / "trail.gif"
    animation[0].save(path, save_all=True, append_images=animation[1:], duration=durations, loop=0)
    if (size := path.stat().st_size) > ANIMATION_BYTES:
        raise SystemExit(f"{path} has {size:,} bytes. Give SCENES fewer frames.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path, help="a file that the app can read")
    book = parser.parse_args().book
    if not book.is_file():
        parser.error(f"there is no file {book}")
    remake(book)
