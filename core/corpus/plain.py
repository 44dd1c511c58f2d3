"""Bytes to text, and text rid of what no reader would see."""

import codecs
import re
import unicodedata

import chardet

from ..errors import Message, UserError
from .extract import Extract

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
_UNREADABLE_SHARE = 0.1  # above this share of damaged characters, a file is not text

_LINE_END = re.compile(r"\r+\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_SPLIT_ACCENT = re.compile(r".[\u0300-\u036f]+")


def decode(data: bytes, name: str, encoding: str | None) -> tuple[Extract, str]:
    """The file's text, and the encoding that it was read in: the given one, or else chardet's."""
    notices = []
    if encoding is None:
        found = chardet.detect(
            data, max_bytes=len(data), compat_names=False, include_encodings=_DETECTED
        )
        if found["encoding"] is None:
            raise _not_text(name)
        encoding = found["encoding"]
        # Any bytes at all are valid in a one-byte code page, however sure chardet is.
        if (found["confidence"] < _SURE or encoding.startswith("cp125")) and not data.isascii():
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


def encoding_label(encoding: str) -> str:
    labels = {"ascii": "ASCII", "utf-8-sig": "UTF-8 (BOM)", **ENCODINGS}
    return labels.get(codecs.lookup(encoding).name, encoding)


def plain_line_ends(text: str) -> str:
    if not any(sign in text for sign in "\r\x85\u2028\u2029"):
        return text
    return _LINE_END.sub("\n", text)


def tidy(text: str, name: str) -> Extract:
    """Remove control characters, and put accents that macOS stores apart back on their letters."""
    text = plain_line_ends(text)
    if not unicodedata.is_normalized("NFC", text):
        text = _SPLIT_ACCENT.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)
    visible = _INVISIBLE.sub("", _TERMINAL_COLOUR.sub("", text))
    if len(visible) == len(text):
        return Extract(text)
    notice = Message(
        "{name}: invisible control characters were removed ({count:,} of them).",
        name=name,
        count=len(text) - len(visible),
    )
    return Extract(visible, (notice,))


def _not_text(name: str) -> UserError:
    return UserError(
        "{name} is binary data, or text in another encoding. Use a text, Markdown, CSV, JSON, PDF "
        "or Word file; if it is text, save it as UTF-8.",
        name=name,
    )
