"""Project Gutenberg wraps each book in a notice and a licence, which are no part of it."""

import re
from itertools import pairwise

_MARKER = re.compile(r"\*\*\* ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*")
_CREDIT = re.compile(r"\A(?:Produced by|E-?text prepared by) .*(?:\n.+){0,5}\n\n")
_LAST_LINE = re.compile(r"\nEnd of (?:the |this )?Project Gutenberg.*(?:\n.+){0,3}\Z")
_ITALICS = re.compile(r"_(?<!\w_)([^\s_](?:[^_\n]|\n(?!\n)){0,500})_(?!\w)")


def without_licence(text: str) -> str:
    """The books alone, without underscores for italics. Any other text comes back as it is.

    >>> start, end = (f"*** {it} OF THE PROJECT GUTENBERG EBOOK ***" for it in ("START", "END"))
    >>> without_licence(f"A notice. {start} It _did_ rain. {end} A licence.")
    'It did rain.\\n'
    """
    if "*" not in text or len(parts := _MARKER.split(text)) == 1:
        return text
    markers, stretches = [None, *parts[1::2], None], parts[::2]
    # A file may hold several books, or only the beginning or the end of one.
    books = [
        _CREDIT.sub("", _LAST_LINE.sub("", stretch.strip())).strip()
        for stretch, (before, after) in zip(stretches, pairwise(markers), strict=True)
        if before == "START" or after == "END"
    ]
    return _ITALICS.sub(r"\1", "\n\n".join(books)) + "\n"
