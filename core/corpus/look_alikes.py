"""Characters that look like others, or like nothing, and so make two words out of one."""

import re
import unicodedata
from collections.abc import Mapping


def _compatible(*ranges: tuple[int, int]) -> dict[str, str]:
    signs = (chr(code) for first, last in ranges for code in range(first, last + 1))
    return {sign: unicodedata.normalize("NFKC", sign) for sign in signs}


# Soft hyphens, zero-width spaces and marks of writing direction. U+200C and U+200D are not among
# them: they are part of the spelling of Persian words and of emoji.
INVISIBLE = dict.fromkeys(
    "\xad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff", ""
)
# Ligatures (ﬁ), and the radicals (⼀) that a PDF's font gives for a character (一).
TYPESET = _compatible((0xFB00, 0xFB06), (0x2F00, 0x2FD5)) | dict(
    zip(
        "⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳⼾",
        "民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟户",
        strict=True,
    )
)
# ＧＤＰ and １２．５％. Chinese punctuation is full-width by right, and stays so.
FULL_WIDTH = _compatible((0xFF10, 0xFF19), (0xFF21, 0xFF3A), (0xFF41, 0xFF5A)) | {"％": "%"}

_ALL = INVISIBLE | TYPESET | FULL_WIDTH
_ANY = re.compile(f"[{''.join(_ALL)}]")
_WIDE_DECIMAL_POINT = re.compile(r"．(?<=\d．)(?=\d)")


def look_alikes_in(text: str) -> dict[str, str]:
    """Each look-alike in the text, with its usual form."""
    return {} if text.isascii() else {sign: _ALL[sign] for sign in set(_ANY.findall(text))}


def replace_all(text: str, forms: Mapping[str, str]) -> str:
    """For a few signs in a long text, this is far quicker than `str.translate`."""
    for sign, usual in forms.items():
        traditional = sign == "⼾" and "們" in text
        text = text.replace(sign, "戶" if traditional else usual)
    return _WIDE_DECIMAL_POINT.sub(".", text) if forms.keys() & FULL_WIDTH else text


def usual_forms(text: str) -> str:
    """The text as the words of a corpus are spelled.

    >>> usual_forms("⼈均ＧＤＰ：１２．５％")
    '人均GDP：12.5%'
    """
    return replace_all(text, look_alikes_in(text))
