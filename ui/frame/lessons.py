"""Finds a page's lesson, and sets up its cards."""

import inspect
import pkgutil

from ui.frame.card import Card, Lesson
from ui.frame.pages import PAGES
from ui.frame.registry import LESSONS
from ui.frame.settings import CARD, LANGUAGE, TOUR
from ui.frame.workspace import Workspace


def lesson(page: str) -> Lesson:
    return LESSONS[page]


def find_card(name: str) -> Card | None:
    """The card called "page.code", if there is one."""
    page, _, code = name.partition(".")
    cards = lesson(page).cards if page in PAGES else ()
    return next((card for card in cards if card.code == code), None)


def apply_card(workspace: Workspace, name: str, *, on_tour: bool = False) -> None:
    card = find_card(name)
    assert card is not None
    workspace.enter_lesson(card.settings(workspace.get(LANGUAGE)))
    workspace.set(CARD, name)
    if on_tour:
        workspace.set(TOUR, True)


def source(name: str) -> str:
    """The code of "module:function" as it runs, compiled or not."""
    function = pkgutil.resolve_name(name)
    return inspect.getsource(getattr(function, "py_func", function))
