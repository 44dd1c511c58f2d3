"""Finds a page's lesson, and sets up its cards."""

import inspect
import pkgutil

from ui.frame.card import Card, Lesson
from ui.frame.lesson_settings import LEFT_TOUR
from ui.frame.pages import PAGES
from ui.frame.registry import LESSONS
from ui.frame.settings import CARD, LANGUAGE, TOUR
from ui.frame.tour import TOUR_STOPS
from ui.frame.workspace import Workspace


def lesson(page: str) -> Lesson:
    return LESSONS[page]


def find_card(name: str) -> Card | None:
    """The card called "page.code", if there is one."""
    page, _, code = name.partition(".")
    cards = lesson(page).cards if page in PAGES else ()
    return next((card for card in cards if card.code == code), None)


def page_of(name: str) -> str:
    return name.partition(".")[0]


def apply_card(
    workspace: Workspace, name: str, *, on_tour: bool = False, own_text: bool = False
) -> None:
    card, left = find_card(name), tour_stop(workspace)
    assert card is not None
    workspace.enter_lesson(card.settings(workspace.get(LANGUAGE)), own_text=own_text)
    workspace.set(CARD, name)
    if on_tour:
        workspace.set(TOUR, True)
    elif left:
        workspace.set(LEFT_TOUR, left)


def leave_card(workspace: Workspace) -> None:
    """Back to the visitor's own settings. The tour remembers its place, unless it is over."""
    left = tour_stop(workspace)
    workspace.leave_lesson()
    workspace.reset(LEFT_TOUR)
    if left and left != list(TOUR_STOPS)[-1]:
        workspace.set(LEFT_TOUR, left)


def tour_stop(workspace: Workspace) -> str:
    """The card at which the visitor is on the tour, or at which they left it."""
    return workspace.get(CARD if workspace.get(TOUR) else LEFT_TOUR)


def source(name: str) -> str:
    """The code of "module:function" as it runs, compiled or not."""
    return inspect.getsource(pkgutil.resolve_name(name))
