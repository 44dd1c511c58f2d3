"""Lints the JavaScript and CSS with Biome: `npm ci`, then `python -m scripts.check_js`.

Files are joined into one scope before they run, so no single file shows that a name is defined
twice or never. Each joined bundle is therefore checked too.
"""

import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from core.pictures.player import bundle, document
from ui.frame import components

ROOT = Path(__file__).parents[1]
BIOME = shutil.which("biome", path=ROOT / "node_modules/.bin") or shutil.which("biome")

_RULES = ["suspicious/noRedeclare", "correctness/noUndeclaredVariables"]


def bundles() -> dict[str, str]:
    """Every script as a browser receives it."""
    players = {view: components.script("player", view) for view in bundle.views()}
    others = {f"app-{host}": components.script(host) for host in ("charts", "download")}
    return players | others | {"saved-file": document.script(bundle.views())}


def names_are_sound(scripts: Mapping[str, str]) -> bool:
    with TemporaryDirectory() as folder:
        for name, script in scripts.items():
            Path(folder, f"{name}.mjs").write_text(script, "utf-8")
        Path(folder, "biome.json").write_text("{}")
        return _biome(Path(folder), "lint", *(f"--only={rule}" for rule in _RULES))


def _biome(folder: Path, *arguments: str) -> bool:
    if BIOME is None:
        sys.exit("Biome is not installed. Run `npm ci` first.")
    command = [BIOME, *arguments, "--error-on-warnings", "."]
    return subprocess.run(command, cwd=folder, check=False).returncode == 0


if __name__ == "__main__":
    passed = [_biome(ROOT, "check"), names_are_sound(bundles())]
    sys.exit(not all(passed))
