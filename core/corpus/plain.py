"""Bytes to text."""

import codecs
import re
from collections.abc import Iterator

import chardet

from ..errors import Message, UserError
from .cleaning import plain_line_ends
from .extract import Extract
from .upload import image_refusal

# Python's name for each encoding that a visitor can choose, and the name that people know.
ENCODINGS = {
    "utf-8": "UTF-8",
    "gb18030": "GB18030 / GBK",
    "cp950": "Big5",
    "big5hkscs": "Big5-HKSCS",
    "cp1252": "Windows-1252",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "cp1251": "Windows-1251",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
    "cp1250": "Windows-1250",
    "mac-roman": "Mac Roman",
}
# The last two would win wrongly on short Western texts: "naïve" would become "naďve".
_DETECTED = ["ascii", "utf-8-sig", "utf-32-le", "utf-32-be", *list(ENCODINGS)[:-2]]
_SURE = 0.5  # below this confidence, the visitor is told that the encoding is a guess
_SAMPLE = 200_000  # bytes
_UNREADABLE_SHARE = 0.1  # above this share of damaged characters, a file is not text

_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_BETWEEN_CHARACTERS = re.compile(rb"[\n ]")  # in every encoding here but UTF-16 and UTF-32


def decode(data: bytes, name: str, encoding: str | None) -> tuple[Extract, str]:
    """The file's text, and the encoding that it was read in: the given one, or else chardet's."""
    notices = []
    if encoding is None:
        encoding, confidence = _detect(data, name)
        # Any bytes at all are valid in a one-byte code page, however sure chardet is.
        if (confidence < _SURE or encoding.startswith("cp125")) and not data.isascii():
            notices.append(
                Message(
                    "{name} does not say how it is encoded, and {encoding} is a guess. "
                    "If the preview looks wrong, choose another encoding.",
                    name=name,
                    encoding=encoding_label(encoding),
                )
            )
    try:
        text = data.decode(encoding, errors="replace").removeprefix("\ufeff")
    except LookupError as error:
        raise UserError(
            "There is no encoding called {encoding}. Try utf-8 or gb18030.", encoding=encoding
        ) from error
    damaged = text.count("\ufffd")
    if damaged + text.count("\0") > max(1, _UNREADABLE_SHARE * len(text)):
        raise _not_text(name)
    if damaged:
        notices.append(
            Message(
                "{name}: characters that are unreadable as {encoding} are shown as � "
                "({count:,} of them). Another encoding may read them.",
                name=name,
                encoding=encoding_label(encoding),
                count=damaged,
            )
        )
    return Extract(plain_line_ends(text), tuple(notices)), encoding


def _detect(data: bytes, name: str) -> tuple[str, float]:
    """One damaged byte rules out the right encoding, so an unsure sample is not the last."""
    verdicts = []
    for sample in _samples(data):
        found = chardet.detect(sample, compat_names=False, include_encodings=_DETECTED)
        if found["encoding"] is None:
            is_image = (found["mime_type"] or "").startswith("image/")
            raise image_refusal(name) if is_image else _not_text(name)
        verdicts.append((found["encoding"], found["confidence"]))
        if found["confidence"] >= _SURE:
            return verdicts[-1]
    return verdicts[0]


def _samples(data: bytes) -> Iterator[bytes]:
    """The first stretch that is not all ASCII, and then each half of that stretch."""
    start = 0
    if data[:_SAMPLE].isascii() and b"\0" not in data[:100] and not data.isascii():
        start = next(_NOT_ASCII.finditer(data)).start() - 1000
    sample = data[start : start + _SAMPLE]
    yield sample
    if middle := _BETWEEN_CHARACTERS.search(sample, len(sample) // 2):
        halves = sample[: middle.end()], sample[middle.end() :]
        yield from (half for half in halves if not half.isascii() and b"\0" not in half)


def encoding_label(encoding: str) -> str:
    labels = {"ascii": "ASCII", "utf-8-sig": "UTF-8 (BOM)", **ENCODINGS}
    return labels.get(codecs.lookup(encoding).name, encoding)


def _not_text(name: str) -> UserError:
    return UserError(
        "{name} is binary data, or text in another encoding. Use a text, a document, an e-book "
        "or a table; if it is text, save it as UTF-8.",
        name=name,
    )
