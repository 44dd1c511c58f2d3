"""A view's script and style, joined with the player's. There is no build step."""

import re
from functools import cache
from pathlib import Path

_PICTURES = Path(__file__).parents[1]
CHIPS = (_PICTURES / "player/chips.css").read_text("utf-8")


@cache
def views() -> dict[str, str]:
    """Each view's name, and its folder's. A view is a script that defines `mount`."""
    return {
        path.stem: path.parent.name
        for path in sorted(_PICTURES.glob("*/*.js"))
        if re.search(r"^function mount\(", path.read_text("utf-8"), re.MULTILINE)
    }


def runtime() -> str:
    """What every view and every host of the player can call."""
    return joined(["draw", "whole", "image", "saving", "timeline", "player"], ".js")


def script(view: str) -> str:
    """It shares one scope with the runtime."""
    return joined([*_used_by(view), view], ".js")


@cache
def style(view: str) -> str:
    return joined(["chips", "player", "saving", *_used_by(view), view], ".css")


def joined(names: list[str], suffix: str) -> str:
    paths = [path for name in names for path in _PICTURES.glob(f"*/{name}{suffix}")]
    return "\n".join(path.read_text("utf-8") for path in paths)


def _used_by(view: str) -> list[str]:
    """A view names the other files that it calls in its first line: `// uses: room matrix`."""
    line = re.match(r"// uses: (.*)", joined([view], ".js"))
    return line[1].split() if line else []
