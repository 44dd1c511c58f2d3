"""Colours that colour-blind readers can tell apart, and how a token looks in every picture."""

import re

# Okabe and Ito's palette, with grey for its black, so that it serves light and dark pages.
BLUE, ORANGE, GREEN, PINK = "#0f80c4", "#e69f00", "#009e73", "#cc79a7"
SKY, RED, YELLOW, GREY = "#56b4e9", "#d55e00", "#d4c22a", "#8a909a"
PALETTE = (BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW, GREY)


_INVISIBLE = str.maketrans({" ": "␣", "\n": "↵", "\r": "␍", "\t": "⇥", "\xa0": "⍽", "\u3000": "␣"})


def visible(label: str) -> str:
    return label.translate(_INVISIBLE)


def hue(label: str) -> int:
    """A token's place in PALETTE, the same on every page and however its word's edge is marked."""
    letters = re.sub(r"^[ ␣]|</w>$", "", label)
    return sum(place * ord(letter) for place, letter in enumerate(letters, 1)) % 251 % len(PALETTE)
