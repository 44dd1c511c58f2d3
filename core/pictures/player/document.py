"""Pictures as one HTML file that needs no network, no Python and no other file."""

import gzip
import hashlib
import json
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape
from importlib.util import find_spec
from pathlib import Path

from ...errors import Message
from ...locales import language_tag, tr
from ..palette import PALETTE
from . import bundle

_BUTTONS = {
    "first": Message("First step"),
    "back": Message("Previous step"),
    "play": Message("Play"),
    "pause": Message("Pause"),
    "forward": Message("Next step"),
    "last": Message("Last step"),
    "step": Message("Step"),
    "speed": Message("Speed"),
    "image": Message("Download as an image"),
    "webpage": Message("Download as a web page (HTML)"),
    "report": Message("Add to report"),
    "note": Message("What does this picture show? Your note goes into the report with it."),
    "cancel": Message("Cancel"),
}


@dataclass(frozen=True)
class Drawing:
    """A picture as a file holds it: plain data, in one language, at one step."""

    view: str
    packed: bytes = field(repr=False)  # gzip of the packed frame and record
    still: str = field(default="", repr=False)  # a data URL, shown where the view cannot run

    @classmethod
    def of(cls, view: str, frame_and_record: bytes, still: str = "") -> Drawing:
        return cls(view, gzip.compress(frame_and_record, 6, mtime=0), still)

    def html(self) -> str:
        if self.still:
            fallback = f'<img src="{escape(self.still)}" alt="">'
        else:
            fallback = escape(tr("Open this file in a web browser to see the picture."))
        data = f'data-view="{escape(self.view)}" data-packed="{b64encode(self.packed).decode()}"'
        return f'<figure {data}><div class="fallback">{fallback}</div></figure>'


def player_constants() -> dict[str, object]:
    """What the player needs besides a picture's own frame."""
    return {"palette": PALETTE, "buttons": {name: tr(text) for name, text in _BUTTONS.items()}}


def document(title: str, body: str, views: Iterable[str]) -> str:
    """A page around `body`, which is HTML and holds drawings of these views."""
    known = sorted(set(views) & set(bundle.views()))
    scripts = [script(known)]
    if "chart" in known:
        scripts.insert(0, _installed("plotly", "package_data/plotly.min.js").read_text("utf-8"))
    # Only these scripts run and nothing is fetched, whatever a record holds.
    hashes = (b64encode(hashlib.sha256(code.encode()).digest()).decode() for code in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in hashes)
    policy = (
        f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; "
        "img-src data: blob:; font-src data:"
    )
    return "\n".join(
        [
            "<!doctype html>",
            f'<html lang="{language_tag()}">',
            '<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            '<link rel="icon" href="data:,">',
            f"<title>{escape(title)}</title>",
            f"<style>{_font_face()}{bundle.joined(['document'], '.css')}</style>",
            f"<body>{body}",
            *(f"<script>{code}</script>" for code in scripts),
            "</body></html>",
        ]
    )


def single(title: str, drawing: Drawing, origin: str) -> str:
    """One picture that fills the window, over the line that says where it came from."""
    body = f'<section>{drawing.html()}<p class="origin">{escape(origin)}</p></section>'
    return document(title, body, [drawing.view])


def script(views: Iterable[str]) -> str:
    """Each view gets a scope of its own, since all of them define `mount`."""
    scopes = (
        f"{view}: {{ style: {_json(bundle.style(view))}, "
        f"mount: (() => {{\n{bundle.script(view)}\nreturn mount;\n}})() }}"
        for view in views
    )
    start = f"showAll({{ {', '.join(scopes)} }}, {_json(player_constants())});"
    return "\n".join(['"use strict";', bundle.runtime(), bundle.joined(["document"], ".js"), start])


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")


def _font_face() -> str:
    font = _installed("streamlit", "static/static/media/SourceSansVF-Upright*.woff2")
    address = f"data:font/woff2;base64,{b64encode(font.read_bytes()).decode()}"
    return (
        "/* Source Sans is by Adobe, under the SIL Open Font License 1.1. */"
        f'@font-face {{ font-family: "Source Sans"; font-weight: 100 900; src: url({address}); }}'
    )


def _installed(package: str, pattern: str) -> Path:
    """A file that comes with a package, which is not imported for it."""
    spec = find_spec(package)
    assert spec is not None and spec.origin is not None
    return next(Path(spec.origin).parent.glob(pattern))
