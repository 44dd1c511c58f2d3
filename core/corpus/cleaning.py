"""Text rid of what no reader would see, or would count as part of it."""

import re
import unicodedata
from collections.abc import Iterator

from ..errors import Message
from .extract import Extract
from .gutenberg import without_licence
from .look_alikes import INVISIBLE, TYPESET, replace_all

_OTHER_LINE_ENDS = "\x85\u2028\u2029"  # of a text, but not of a row in a table
_CONTROL = r"\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff"
_COMBINING = r"\u0300-\u036f\u1160-\u11ff\u3099\u309a"  # accents, and parts of Hangul and kana
_UNWANTED = re.compile(f"[{_CONTROL}{_COMBINING}{''.join(INVISIBLE | TYPESET)}]")
_INVISIBLE = re.compile(f"[{_CONTROL}{''.join(INVISIBLE)}]")
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")
_ACCENTS = re.compile(f"([{_COMBINING}]+)")
_UNBROKEN_LINE_END = re.compile(r"\n(?<!\xad\n)")
_END_OF_DOCUMENT = "<|endoftext|>"


def tidy(text: str, name: str) -> Extract:
    """The text without what is no part of it, with a notice for each kind that was removed."""
    visible = as_seen(text, name)
    text, notices = visible.text, list(visible.notices)
    if "|" in text and _END_OF_DOCUMENT in text:
        documents = (document.strip() for document in text.split(_END_OF_DOCUMENT))
        text = "\n\n".join(filter(None, documents))
        notices.append(
            Message(
                "{name}: {marker} was read as the end of a document.",
                name=name,
                marker=_END_OF_DOCUMENT,
            )
        )
    book = without_licence(text)
    if len(book) != len(text):
        notices.append(
            Message(
                "{name}: Project Gutenberg's notice and licence were left out, and so were the "
                "underscores that mark italics.",
                name=name,
            )
        )
    return Extract(book, tuple(notices))


def as_seen(text: str, name: str) -> Extract:
    """Texts that look the same become the same: no invisible characters, and no look-alikes."""
    text = plain_line_ends(text)
    for line_end in _OTHER_LINE_ENDS:
        text = text.replace(line_end, "\n")
    stretches, found, removed = [], set(), 0
    for stretch in _stretches(text):
        if unwanted := set(_UNWANTED.findall(stretch)):
            composed = _composed(stretch) if any(map(_ACCENTS.match, unwanted)) else stretch
            stretch = _INVISIBLE.sub("", _TERMINAL_CODE.sub("", composed).replace("\xad\n", ""))
            removed += len(composed) - len(stretch)
            found |= unwanted
        stretches.append(stretch)
    if not found:
        return Extract(text)
    notices = []
    if removed:
        notices.append(
            Message(
                "{name}: invisible control characters were removed ({count:,} of them).",
                name=name,
                count=removed,
            )
        )
    if forms := {sign: TYPESET[sign] for sign in sorted(found & TYPESET.keys())}:
        notices.append(
            Message(
                "{name}: ligatures and radicals, such as {sign}, were replaced by the ordinary "
                "characters that they look like.",
                name=name,
                sign=min(forms),
            )
        )
    return Extract(replace_all("".join(stretches), forms), tuple(notices))


def _stretches(text: str) -> Iterator[str]:
    """Whole lines, some 50,000 characters at a time, so that few of them need any cleaning."""
    start = 0
    while line_end := _UNBROKEN_LINE_END.search(text, start + 50_000):
        yield text[start : line_end.end()]
        start = line_end.end()
    yield text[start:]


def _composed(text: str) -> str:
    """macOS stores accents apart from their letters. NFC on all of the text would change more."""
    parts = _ACCENTS.split(text)
    for at in range(1, len(parts), 2):
        before, letter = parts[at - 1][:-1], parts[at - 1][-1:]
        parts[at - 1 : at + 1] = before, unicodedata.normalize("NFC", letter + parts[at])
    return "".join(parts)


def plain_line_ends(text: str) -> str:
    """The line ends of Windows and of old Macs become \\n."""
    if "\r" not in text:
        return text
    if "\r\r\n" in text:  # converted for Windows twice
        text = re.sub(r"\r+\n", "\n", text)
    return text.replace("\r\n", "\n").replace("\r", "\n")
