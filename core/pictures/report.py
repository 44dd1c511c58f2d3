"""Pictures, notes and scores in order: kept as plain data, and handed out as one HTML file."""

import json
import re
from base64 import b64decode, b64encode
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from ..errors import UserError
from ..locales import tr
from .player.document import Drawing, document

VERSION = 1
MAX_BYTES = 20_000_000  # of the stored form
MAX_ENTRIES = 60

_IMAGE = re.compile(r"data:image/(png|webp);base64,[A-Za-z0-9+/=]+")

Table = tuple[tuple[str, ...], ...]  # its first row is the heading
Part = Drawing | Table | str


@dataclass(frozen=True)
class Entry:
    """Every string is plain text, in the language that it was added in."""

    title: str
    parts: tuple[Part, ...]
    note: str = ""
    origin: str = ""  # the corpus and the settings
    holds: str = ""  # which text of the corpus is inside

    @property
    def drawings(self) -> list[Drawing]:
        return [part for part in self.parts if isinstance(part, Drawing)]


@dataclass(frozen=True)
class Report:
    entries: tuple[Entry, ...] = ()
    title: str = ""

    def adding(self, entry: Entry) -> Report:
        return replace(self, entries=(*self.entries, entry))._within_limits()

    def removing(self, index: int) -> Report:
        return replace(self, entries=self.entries[:index] + self.entries[index + 1 :])

    def moving(self, index: int, to: int) -> Report:
        entries = list(self.entries)
        entries.insert(max(to, 0), entries.pop(index))
        return replace(self, entries=tuple(entries))

    def noting(self, index: int, note: str) -> Report:
        entries = list(self.entries)
        entries[index] = replace(entries[index], note=note)
        return replace(self, entries=tuple(entries))

    def html(self, introduction: str = "") -> str:
        """The file to hand in. Its pictures play offline, and it prints."""
        title = self.title or tr("Token Trail report")
        numbered = list(enumerate(self.entries, 1))
        links = (f'<li><a href="#entry-{n}">{escape(it.title)}</a></li>' for n, it in numbered)
        about = tr(
            "Made with Token Trail. This file works offline. Each entry says which text of its "
            "corpus it contains, and the file holds no other."
        )
        body = [
            f'<header><h1>{escape(title)}</h1><p class="quiet">{escape(about)}</p>',
            f"<p>{escape(introduction)}</p>",
            f"<nav><ol>{''.join(links)}</ol></nav>" if len(numbered) > 2 else "",
            "</header>",
            *(_section(number, entry) for number, entry in numbered),
        ]
        views = [drawing.view for entry in self.entries for drawing in entry.drawings]
        return document(title, "\n".join(body), views)

    def to_bytes(self) -> bytes:
        """JSON with a version. It names views, but holds none of their code."""
        entries = [vars(it) | {"parts": list(map(_stored, it.parts))} for it in self.entries]
        return json.dumps({"version": VERSION, "title": self.title, "entries": entries}).encode()

    @classmethod
    def from_bytes(cls, data: bytes) -> Report:
        try:
            stored = json.loads(data)
            if stored["version"] > VERSION:
                raise UserError("This report was saved by a newer Token Trail. Upgrade to open it.")
            report = cls(tuple(map(_entry, stored["entries"])), _text(stored["title"]))
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise UserError("The saved report is damaged, and cannot be opened.") from error
        return report._within_limits()

    def _within_limits(self) -> Report:
        if len(self.entries) > MAX_ENTRIES or len(self.to_bytes()) > MAX_BYTES:
            raise UserError(
                "A report holds {entries} entries and {megabytes} MB at most. "
                "Download it, then remove some entries.",
                entries=MAX_ENTRIES,
                megabytes=MAX_BYTES // 10**6,
            )
        return self


def checked_still(address: object) -> str:
    """An image from a browser or a saved file, if it is one; else nothing."""
    return address if isinstance(address, str) and _IMAGE.fullmatch(address) else ""


def _section(number: int, entry: Entry) -> str:
    holds = escape(entry.holds)
    if entry.drawings:  # document.js lists the text when this is opened
        holds = f'<details class="holds"><summary>{holds}</summary><p></p></details>'
    else:
        holds = f'<p class="quiet">{holds}</p>'
    return "".join(
        [
            f'<section id="entry-{number}"><h2>{number}. {escape(entry.title)}</h2>',
            f'<p class="note">{escape(entry.note)}</p>' if entry.note else "",
            *map(_part_html, entry.parts),
            f'<p class="origin">{escape(entry.origin)}</p>{holds}</section>',
        ]
    )


def _part_html(part: Part) -> str:
    if isinstance(part, Drawing):
        return part.html()
    if isinstance(part, str):
        return f"<p>{escape(part)}</p>"
    rows = (
        "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
        for row, tag in zip(part, ["th"] + ["td"] * len(part), strict=False)
    )
    return f'<div class="table"><table>{"".join(f"<tr>{row}</tr>" for row in rows)}</table></div>'


def _stored(part: Part) -> object:
    if isinstance(part, Drawing):
        return vars(part) | {"packed": b64encode(part.packed).decode()}
    return part


def _entry(stored: Any) -> Entry:
    texts = {name: _text(stored[name]) for name in ("title", "note", "origin", "holds")}
    return Entry(parts=tuple(map(_part, stored["parts"])), **texts)


def _part(stored: Any) -> Part:
    if isinstance(stored, dict):
        packed = b64decode(stored["packed"], validate=True)
        return Drawing(_text(stored["view"]), packed, checked_still(stored["still"]))
    if isinstance(stored, list):
        return tuple(tuple(_text(cell) for cell in row) for row in stored)
    return _text(stored)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    value.encode()  # JSON can spell half of a surrogate pair, which no file can hold
    return value
