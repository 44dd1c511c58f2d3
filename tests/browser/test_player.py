"""The player's own behaviour, with a view made for the purpose and no server."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from core.errors import Message
from core.pictures.picture import Picture
from core.pictures.player import bundle
from core.pictures.player.document import document, player_constants

START = """([runtime, style, view, frame]) => {
    const root = document.querySelector("#host").attachShadow({ mode: "open" });
    root.append(Object.assign(document.createElement("style"), { textContent: style }));
    window.heard = [];
    const host = {
        rest: (step) => heard.push(step),
        emit: (name, value) => heard.push(`${name} ${value}`),
        covered: () => false,
    };
    const mount = `(stage, record, { t, emit }) => { ${view}; return () => {}; }`;
    const code = `${runtime}; return new Player(root, ${mount}, host)`;
    window.player = new Function("root", "host", code)(root, host);
    player.update({ ...frame, listens: true }, 0);
}"""


@pytest.fixture
def play(browser):
    """`play(view)` mounts the body of a view's `mount` in a saved file's page."""
    page = browser.new_page(viewport={"width": 824, "height": 600}, bypass_csp=True)

    def start(view, **options):
        page.set_content(document("", "<input><div id=host></div>", []))
        frame = Picture("test", b"", **options).frame("The origin") | player_constants()
        page.evaluate(START, [bundle.runtime(), bundle.style("chart"), view, frame])
        return page

    yield start
    page.context.close()


def image(page):
    with page.expect_download() as download:
        page.get_by_label("Download as an image").click()
    return np.asarray(Image.open(download.value.path()).convert("RGB"))


def area(pixels, colour):
    return (pixels == colour).all(axis=-1).sum()


def test_labels_have_plurals_and_the_counter_can_start_at_one(play):
    labels = {"seen": Message("{count:,} {count:time|times};")}
    view = "stage.append(...[1, 1200].map((count) => t('seen', { count })))"
    page = play(view, labels=labels, last_step=4, counts_from=1)
    expect(page.locator(".stage")).to_have_text("1 time;1,200 times;")
    expect(page.locator(".counter")).to_have_text("1 / 5")


def test_a_double_click_sends_one_event_even_if_the_picture_changes_in_between(play):
    page = play("""stage.append(...["a", "b"].map((name) => el("button", { onclick: () => {
        emit(name, record);
        player.record++;
        player.remount();
    }, id: name }, name)))""")
    page.locator("#a").dblclick()
    page.locator("#b").click()
    page.wait_for_timeout(600)
    page.locator("#b").click()
    assert page.evaluate("heard") == ["a 0", "b 2", "b 3"]


def test_python_hears_the_step_before_a_press_elsewhere_and_play_goes_on(play):
    page = play("", last_step=100_000)
    page.get_by_label("Play").click()
    page.wait_for_function("() => player.step > 2")
    page.locator("input").first.click()
    step = page.evaluate("heard.at(-1)")
    assert step > 2
    page.evaluate("(step) => player.update({ ...player.frame, stamp: 1, cue: [1, step] }, 1)", step)
    expect(page.get_by_label("Pause")).to_be_visible()
    page.evaluate("player.update({ ...player.frame, cue: [2, 1] }, 1)")
    expect(page.locator(".counter")).to_have_text("1 / 100,000")
    expect(page.get_by_label("Play")).to_be_visible()


def test_an_image_holds_what_was_scrolled_out_of_sight_and_no_hints(play):
    page = play("""
        const square = (background, margin, more) =>
            el("div", { style: { width: "50px", height: "50px", background, margin }, ...more });
        const box = (child) => el("div", { style: "overflow: auto; min-height: 0" }, child);
        const grid = "display: grid; grid-template: 60px minmax(0, 1fr) / 1fr 1fr; height: 200px";
        stage.append(
            el("div", { style: grid },
                box(square("#f00", "0 0 0 2000px")), box(square("#0f0", "700px 0 0")),
                square("#00f", "0", { class: "interactive" }), square("#ff0", "0")),
            "\\u0001",
        )""")
    pixels = image(page)
    whole = area(pixels, (255, 255, 0))
    assert whole > 1000
    assert area(pixels, (255, 0, 0)) == pytest.approx(whole, rel=0.1)
    assert area(pixels, (0, 255, 0)) == pytest.approx(whole, rel=0.1)
    assert area(pixels, (0, 0, 255)) == 0


def test_an_image_is_set_in_the_pages_font(play):
    page = play("""stage.append(
        el("span", { id: "text", style: "background: #f00" }, "Wi1 fjord ".repeat(10), "."),
    )""")
    columns = (image(page) == (255, 0, 0)).all(axis=-1).any(axis=0).nonzero()[0]
    on_screen = page.locator("#text").bounding_box()["width"]
    assert np.ptp(columns) * 832 / 2400 == pytest.approx(on_screen, abs=2)
    page.locator("#text").evaluate("(text) => text.style.fontFamily = 'sans-serif'")
    assert page.locator("#text").bounding_box()["width"] != pytest.approx(on_screen, abs=2)
