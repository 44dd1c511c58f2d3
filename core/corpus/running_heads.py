"""Finds the titles and page numbers that a book repeats at the top and bottom of its pages."""

import re
from collections.abc import Hashable
from itertools import takewhile

_DEPTH = 3  # lines at each edge of a page
_NEARBY = 4  # pages on each side; left and right pages often have different heads
_NUMBER = re.compile(r"\d{1,6}")
_ROMAN = re.compile(r"^[ivxl]+\b|\b[ivxl]+$")


def without_running_heads(pages: list[str]) -> tuple[list[str], list[str]]:
    """The pages without such lines, and the lines that were removed.

    >>> without_running_heads(["TALES 7\\nThe fox", "TALES 8\\nran", "TALES 9\\nhome."])[0]
    ['The fox', 'ran', 'home.']
    """
    lined = [[line for line in page.split("\n") if line.strip()] for page in pages]
    at_edges = [_edge_patterns(lines, number) for number, lines in enumerate(lined)]
    needed = 1 if len(pages) <= 4 else 2  # other pages that have the line too
    kept, removed = [], []
    for number, lines in enumerate(lined):
        around = at_edges[max(number - _NEARBY, 0) : number] + at_edges[number + 1 :][:_NEARBY]
        recurring = {it for it in at_edges[number] if sum(it in page for page in around) >= needed}
        edges = lines[:_DEPTH] + lines[-_DEPTH:]
        heads = {line for line in edges if _patterns(line, number) & recurring}
        top = list(takewhile(heads.__contains__, lines[:_DEPTH]))
        bottom = list(takewhile(heads.__contains__, lines[len(top) :][-_DEPTH:][::-1]))
        page = pages[number]
        for line in top:
            page = page.strip().removeprefix(line.strip())
        for line in bottom:
            page = page.strip().removesuffix(line.strip())
        kept.append(page.strip())
        removed += top + bottom
    return (kept, removed) if any(kept) else (pages, [])


def _edge_patterns(lines: list[str], page: int) -> set[Hashable]:
    """A line that also stands in the middle of its page is a refrain, not a head."""
    edges = {*lines[:_DEPTH], *lines[-_DEPTH:]} - {*lines[_DEPTH:-_DEPTH]}
    return {pattern for line in edges for pattern in _patterns(line, page)}


def _patterns(line: str, page: int) -> set[Hashable]:
    """What stays the same from page to page: the words, and a page number minus the page."""
    line = " ".join(line.split())
    numbered = {
        (line[: it.start()], int(it[0]) - page, line[it.end() :])
        for it in _NUMBER.finditer(line[:200])
    }
    return {_ROMAN.sub("", line), *numbered}
