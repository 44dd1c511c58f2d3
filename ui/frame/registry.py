"""The table of settings. Each page declares its own in a module here."""

import importlib
import pkgutil
from functools import cache
from typing import Any

from ui.frame.kinds import Setting


@cache
def table() -> dict[str, Setting[Any]]:
    """Every setting that a module here names, by its key in the address."""
    settings: dict[str, Setting[Any]] = {}
    for module in pkgutil.iter_modules(__path__):
        for value in vars(importlib.import_module(f"{__name__}.{module.name}")).values():
            if isinstance(value, Setting) and settings.setdefault(value.key, value) is not value:
                raise ValueError(f"Two settings share the key {value.key!r}")
    return settings
