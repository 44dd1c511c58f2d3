"""Token Trail as a library: `import tokentrail as tt`. docs/library.md lists the names.

The wheel holds this file as `tokentrail/__init__.py`. The names load on first use, since the
`tokentrail` command lies in this package too and needs none of them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .core.library import *  # noqa: F403


def __getattr__(name: str) -> Any:
    library = import_module(".core.library", __name__)
    if name != "__all__" and name not in library.__all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(library, name)


def __dir__() -> list[str]:
    return list(import_module(".core.library", __name__).__all__)
