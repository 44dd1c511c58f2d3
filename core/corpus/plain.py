"""Bytes to text, and text rid of what no reader would see."""

import codecs
import re
import unicodedata
from collections.abc import Iterator

import chardet

from ..errors import Message, UserError
from .extract import Extract
from .gutenberg import without_licence
from .look_alikes import INVISIBLE, TYPESET, replace_all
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

_LINE_END = re.compile(r"\r+\n|[\r\x85\u2028\u2029]")
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_BETWEEN_CHARACTERS = re.compile(rb"[\n ]")  # in every encoding here but UTF-16 and UTF-32
_CONTROL = r"\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff"
_UNWANTED = re.compile(f"[{_CONTROL}{''.join(INVISIBLE | TYPESET)}]")
_INVISIBLE = re.compile(f"[{_CONTROL}{''.join(INVISIBLE)}]")
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")
_SPLIT_ACCENT = re.compile(r".[\u0300-\u036f]+")
_END_OF_DOCUMENT = "<|endoftext|>"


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


def plain_line_ends(text: str) -> str:
    if not any(sign in text for sign in "\r\x85\u2028\u2029"):
        return text
    return _LINE_END.sub("\n", text)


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
    if not unicodedata.is_normalized("NFC", text):  # macOS stores accents apart from their letters
        text = _SPLIT_ACCENT.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)
    unwanted = set(_UNWANTED.findall(text))
    if not unwanted:
        return Extract(text)
    notices = []
    visible = _INVISIBLE.sub("", _TERMINAL_CODE.sub("", text).replace("\xad\n", ""))
    if removed := len(text) - len(visible):
        notices.append(
            Message(
                "{name}: invisible control characters were removed ({count:,} of them).",
                name=name,
                count=removed,
            )
        )
    if forms := {sign: TYPESET[sign] for sign in sorted(unwanted & TYPESET.keys())}:
        notices.append(
            Message(
                "{name}: ligatures and radicals, such as {sign}, were replaced by the ordinary "
                "characters that they look like.",
                name=name,
                sign=min(forms),
            )
        )
    return Extract(replace_all(visible, forms), tuple(notices))


def _not_text(name: str) -> UserError:
    return UserError(
        "{name} is binary data, or text in another encoding. Use a text, a document, an e-book "
        "or a table; if it is text, save it as UTF-8.",
        name=name,
    )
