"""Tokens as coloured chips. `player/draw.js` draws the same chips in the browser."""

import html
from collections.abc import Sequence

from core.pictures.palette import PALETTE, hue, visible


def chips(labels: Sequence[str], tooltips: Sequence[str] | None = None) -> str:
    """HTML for `st.html`. Labels and tooltips are escaped here."""
    spans = (
        f'<span class="chip" style="--hue:{PALETTE[hue(label)]}" title="{html.escape(tip)}">'
        f"{html.escape(visible(label))}</span>"
        for label, tip in zip(labels, tooltips or [""] * len(labels), strict=True)
    )
    return f'<div class="chips">{"".join(spans)}</div>'
