"""Every page's settings and lesson. `ui.trail` enters them, so the frame imports no page."""

from types import ModuleType
from typing import Any

from ui.frame.card import Lesson
from ui.frame.kinds import Setting

SETTINGS: dict[str, Setting[Any]] = {}  # by key in the address
LESSONS: dict[str, Lesson] = {}  # by page code


def add_settings(module: ModuleType) -> None:
    for value in vars(module).values():
        if isinstance(value, Setting) and SETTINGS.setdefault(value.key, value) is not value:
            raise ValueError(f"Two settings share the key {value.key!r}")
