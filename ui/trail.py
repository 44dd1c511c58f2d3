"""Puts the pages together: a link may hold any page's settings, and the tour visits them all."""

from importlib import import_module
from pathlib import Path

from ui.frame import registry
from ui.frame.pages import PAGES
from ui.frame.session import current_workspace
from ui.frame.shell import page

__all__ = ["current_workspace", "page"]

_UI = Path(__file__).parent


def _module_name(path: Path) -> str:
    return ".".join(path.relative_to(_UI.parent).with_suffix("").parts)


for _path in sorted(_UI.rglob("*settings.py")):
    registry.add_settings(import_module(_module_name(_path)))
for _path in sorted([*_UI.rglob("bring.py"), *_UI.rglob("saving.py")]):
    import_module(_module_name(_path))  # adds its Parts, which a tab may bring back on any page
for _code in PAGES:
    registry.LESSONS[_code] = import_module(f"ui.{_code}.lesson").LESSON
