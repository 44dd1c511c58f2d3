import os
import shutil
from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor

from benchmarks import other_browsers
from benchmarks.driving import _SETTLED, FAULTS, serving
from core.pictures.palette import BLUE, GREEN, ORANGE

pytestmark = pytest.mark.slow

# Keeps each download in the page, since WebKit would ask where to put it.
WATCH = """(() => {
    window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    HTMLAnchorElement.prototype.click = async function () {
        const reader = new FileReader();
        reader.onload = () => window.saved = reader.result;
        reader.readAsDataURL(await (await fetch(this.href)).blob());
    };
})()"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with serving(HF_HOME=str(tmp_path_factory.mktemp("hub")), HF_HUB_OFFLINE="1") as server:
        yield server


@pytest.fixture(params=other_browsers.PROGRAMS)
def driver(request, tmp_path_factory):
    if missing := [it for it in other_browsers.PROGRAMS[request.param] if not shutil.which(it)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Not installed: {missing}")
    with getattr(other_browsers, request.param)(tmp_path_factory.mktemp("profile")) as driver:
        yield driver


def in_page(driver, script):
    """Firefox runs a driver's script in a sandbox, with a `window` of its own."""
    return driver.evaluate("window.eval(arguments[0])", script)


def saved(driver, button):
    in_page(driver, "window.saved = null")
    driver.click(f".saving .{button}")
    return b64decode(driver.wait_for("window.eval('window.saved')").partition(",")[2])


def plays(driver):
    driver.click("button.first")
    driver.wait_for("all('.player')[0].dataset.step === '0'")
    driver.click("button.play")
    driver.wait_for("all('.player')[0].dataset.step > 0")
    driver.click("button.last")


def count_of(colour, pixels):
    return (np.abs(pixels - ImageColor.getrgb(colour)).sum(axis=-1) < 60).sum()


def test_the_main_road_plays_and_saves(driver, app, tmp_path):
    driver.open(app.url)
    driver.wait_for(f"({_SETTLED})() && all('.stage .chip').length")
    in_page(driver, WATCH)
    for page in ["merges", "embeddings", "search"]:
        driver.click(".st-key-next a" if page != "merges" else ".st-key-link-merges a")
        driver.wait_for(
            f"all('.st-key-here-{page}').length && ({_SETTLED})() && all('button.play').length"
        )
        plays(driver)
        image = saved(driver, "image")
        (tmp_path / f"{page}.png").write_bytes(image)
        pixels = np.asarray(Image.open(BytesIO(image)).convert("RGB")).astype(int)
        assert pixels.shape[1] >= 2400
        assert count_of("#1f2630", pixels) > 2000, "no text"
        if page == "embeddings":
            assert min(count_of(it, pixels[:-200]) for it in (BLUE, ORANGE, GREEN)) > 200, "no dots"
        (tmp_path / f"{page}.html").write_bytes(saved(driver, "webpage"))
        assert driver.evaluate(f"all({FAULTS!r}).length") == 0
    assert in_page(driver, "faults") == []

    for file in sorted(tmp_path.glob("*.html")):
        driver.open(file.as_uri())
        driver.wait_for("all('body[data-ready]').length")
        assert driver.evaluate("all('.fallback').length") == 0
        plays(driver)
