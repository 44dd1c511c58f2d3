"""An impatient visitor presses every control of every view, several times and without waiting."""

import random
from contextlib import suppress

import pytest
from playwright.sync_api import Error

from benchmarks.driving import FAULTS, settle, sub_views
from ui.frame.pages import PAGES

pytestmark = pytest.mark.slow

SHORT_TRAINING = "lm_steps=20&vec_epochs=3"
CONTROLS = (
    ":is(button, input[type=range], [role=slider], [role=combobox], "
    "label:has([type=checkbox])):visible"
)
# These leave the view or open a file chooser, or are rightly refused: an empty form, an unsuitable
# column, or a download that the test server forbids.
ELSEWHERE = (
    ".st-key-bar, .st-key-heading, .st-key-start, [class*=st-key-tabs-], [class*=st-key-download], "
    "[data-testid=stFileUploader], [data-testid=stElementToolbar], "
    "[data-testid=stTooltipIcon] > button, [data-testid=stFormSubmitButton], "
    "[class*=st-key-task-texts], [class*=st-key-task-classes], [class*=st-key-task-numbers]"
)
MOST_OF_A_KIND = 3  # a picture may hold hundreds of words or nodes

_KIND = """(node, elsewhere) => node.closest(elsewhere) ? null
    : node.closest('.stage') ? node.tagName + node.classList[0]
    : (node.closest('[class*=st-key-]')?.className.match(/st-key-\\S+/)[0] ?? '')
      + (node.ariaLabel ?? node.textContent)"""


def controls_in(scope):
    """Every control once, but only a few of a picture's many like ones."""
    found, seen = [], []
    controls = scope.locator(CONTROLS)
    kinds = controls.evaluate_all(f"(nodes, skip) => nodes.map(n => ({_KIND})(n, skip))", ELSEWHERE)
    for index, kind in enumerate(kinds):
        if kind is not None and seen.count(kind) < MOST_OF_A_KIND:
            seen.append(kind)
            found.append(controls.nth(index))
    return found


def burst(page, control, rng):
    with suppress(Error):  # an earlier press may have taken the control away
        role = control.evaluate("node => node.role ?? node.type", timeout=300)
        for _ in range(rng.randint(2, 3)):
            if role in ("slider", "range"):
                control.press(rng.choice(["ArrowLeft", "ArrowRight"]), timeout=300)
            elif role == "combobox":
                control.click(timeout=300)
                options = page.get_by_role("option").filter(has_not_text="MB")
                options.nth(rng.randrange(max(options.count(), 1))).click(timeout=300)
            else:
                control.click(timeout=300, force=True)
            page.wait_for_timeout(rng.choice([0, 40, 150]))


def press_everything(page, rng):
    """Returns how many controls were pressed."""
    controls = controls_in(page.get_by_test_id("stMain"))
    rng.shuffle(controls)
    for control in controls:
        burst(page, control, rng)
        page.keyboard.press("Escape")
        assert page.locator(FAULTS).all_inner_texts() == [], page.url
    for popover in page.get_by_test_id("stPopoverButton").all():
        with suppress(Error):
            popover.click(timeout=1000)
            page.get_by_test_id("stPopoverBody").locator(CONTROLS).first.wait_for(timeout=1000)
            for control in controls_in(page.get_by_test_id("stPopoverBody")):
                burst(page, control, rng)
        page.keyboard.press("Escape")
    return len(controls)


def settle_or_stop(page):
    """The bursts may have asked for a long training, which is then stopped."""
    for _ in range(30):
        with suppress(Error):
            settle(page, 4)
            return
        assert page.locator(FAULTS).all_inner_texts() == [], page.url
        with suppress(Error):
            page.locator("[class*=st-key-waiting] button:enabled").first.click(timeout=1000)
    settle(page)


@pytest.mark.parametrize("code", PAGES)
def test_bursts_on_every_control_bring_no_error(visit, code):
    rng = random.Random(code)
    address = f"{PAGES[code].path}?{SHORT_TRAINING}&lang={rng.choice(['en', 'zh'])}"
    page = visit(address)
    for view in range(max(sub_views(page).count(), 1)):
        if view:
            page.close()
            page = visit(address)
            sub_views(page).nth(view).click()
            settle(page)
        assert press_everything(page, rng) > 0
        tabs = sub_views(page).all()
        for tab in rng.sample(tabs, min(len(tabs), 3)):  # leave while the page is still at work
            tab.click(force=True)
            page.wait_for_timeout(150)
        settle_or_stop(page)
        assert page.locator(FAULTS).all_inner_texts() == [], page.url
