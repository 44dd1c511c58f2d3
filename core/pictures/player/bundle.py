"""A view's script and style, joined with the player's. There is no build step."""

import re
from pathlib import Path

_PICTURES = Path(__file__).parents[1]
CHIPS = (_PICTURES / "player/chips.css").read_text("utf-8")


def script(view: str) -> str:
    """The files share one module's scope."""
    return _joined(["draw", "image", "timeline", *_used_by(view), view, "player"], ".js")


def style(view: str) -> str:
    return _joined(["chips", "player", *_used_by(view), view], ".css")


def _used_by(view: str) -> list[str]:
    """A view names the other files that it calls in its first line: `// uses: room matrix`."""
    line = re.match(r"// uses: (.*)", _joined([view], ".js"))
    return line[1].split() if line else []


def _joined(names: list[str], suffix: str) -> str:
    paths = [path for name in names for path in _PICTURES.glob(f"*/{name}{suffix}")]
    return "\n".join(path.read_text("utf-8") for path in paths)
