"""The user's own say on words: `单四嫂子` and `New York` are kept whole, `大圣/笑` is split."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from .corpus import HAN
from .look_alikes import usual_forms

SPLIT = "/"
_PRIVATE_USE = range(0xF0000, 0x10FFFE)
_SEPARATOR = re.compile(r"[\n,;，；、]")
_SPACE = r"(?:[^\S\n]*\n[^\S\n]*|[^\S\n]+)"  # with one line end at most
_LETTER = rf"(?!{HAN.pattern})[^\W_]"


def parse_word_list(typed: str) -> tuple[str, ...]:
    """Entries stand on lines, or between commas. Chinese ones may also stand between spaces.

    >>> parse_word_list("子君 大圣／笑, New  York")
    ('子君', '大圣/笑', 'New York')
    """
    parts = _SEPARATOR.split(re.sub(r"[ \t]*[/／][ \t]*", SPLIT, typed))
    entries = chain.from_iterable(
        part.split() if HAN.search(part) else [" ".join(part.split())] for part in parts
    )
    return tuple(dict.fromkeys(filter(None, (entry.strip(SPLIT) for entry in entries))))


def protect(text: str, entries: Sequence[str]) -> tuple[str, dict[str, str]]:
    """Put a placeholder, which no rule can cut, for each word that the entries ask for.

    Returns the new text, and the word of each placeholder. The longest entry wins.
    """
    listed = [[part for part in usual_forms(entry).split(SPLIT) if part] for entry in entries]
    listed = [parts for parts in listed if parts and all(map(str.strip, parts))]
    listed.sort(key=lambda parts: -len("".join(parts)))
    if not listed:
        return text, {}
    free = _unused_characters(text)
    placeholders: dict[str, str] = {}

    def hold(match: re.Match[str]) -> str:
        words = [_as_one_word(part) for part in match.groups() if part]
        placeholders.update({word: next(free) for word in words if word not in placeholders})
        return "".join(f"{placeholders[word]}\t" for word in words)

    firsts = re.escape("".join(parts[0][0] for parts in listed))  # a quick test of each place
    pattern = re.compile(f"(?=[{firsts}])(?:{'|'.join(map(_pattern, listed))})", re.IGNORECASE)
    return pattern.sub(hold, text), {sign: word for word, sign in placeholders.items()}


def _pattern(parts: list[str]) -> str:
    """One group for each part. `York` is not found in `Yorkshire`; 子君 is found anywhere."""
    before = f"(?<!{_LETTER})" if re.match(_LETTER, parts[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, parts[-1][-1]) else ""
    return before + "".join(f"({''.join(_signs(part))})" for part in parts) + after


def _signs(part: str) -> Iterator[str]:
    for sign, following in zip(part, [*part[1:], ""], strict=True):
        yield {" ": _SPACE, "'": "['’]"}.get(sign, re.escape(sign))
        if HAN.match(sign) and HAN.match(following):
            yield f"{_SPACE}?"


def _as_one_word(written: str) -> str:
    """`New York` becomes `New_York`, as phrases do in word2vec's own corpora."""
    return ("" if HAN.search(written) else "_").join(written.split())


def _unused_characters(text: str) -> Iterator[str]:
    return (chr(code) for code in _PRIVATE_USE if chr(code) not in text)
