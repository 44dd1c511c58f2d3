"""Tokens as coloured chips. `player/draw.js` draws the same chips in the browser."""

import html
import re
from collections.abc import Sequence

from core.pictures.palette import PALETTE

_INVISIBLE = str.maketrans({" ": "␣", "\n": "↵", "\r": "␍", "\t": "⇥", "\xa0": "⍽", "\u3000": "␣"})


def visible(label: str) -> str:
    return label.translate(_INVISIBLE)


def hue(label: str) -> int:
    """A token's place in PALETTE, the same on every page and however its word's edge is marked."""
    letters = re.sub(r"^[ ␣]|</w>$", "", label)
    return sum(place * ord(letter) for place, letter in enumerate(letters, 1)) % 251 % len(PALETTE)


def chips(labels: Sequence[str], tooltips: Sequence[str] | None = None) -> str:
    """HTML for `st.html`. Labels and tooltips are escaped here."""
    spans = (
        f'<span class="chip" style="--hue:{PALETTE[hue(label)]}" title="{html.escape(tip)}">'
        f"{html.escape(visible(label))}</span>"
        for label, tip in zip(labels, tooltips or [""] * len(labels), strict=True)
    )
    return f'<div class="chips">{"".join(spans)}</div>'
