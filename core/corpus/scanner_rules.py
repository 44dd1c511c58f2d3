"""Where a piece of text ends, by three rules: GPT-2's, character BPE's and the word splitter's.

The text is UTF-8 followed by `PADDING`, so a rule may look ahead without checking for the end.
"""

from functools import cache

import numpy as np
import regex

from ..arrays import Bytes
from ..compiled import compiled_inline

GPT2_PATTERN = r"""'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"""

# The rules. GPT2 keeps every byte; the others skip whitespace, though WORDS keeps line ends.
GPT2, CHARACTERS, WORDS = 0, 1, 2

# Each character is of one kind. Kinds are bits, so a set of kinds is a mask.
END, LETTER, HAN, MARK, DIGIT, SPACE, OTHER = 0, 1, 2, 4, 8, 16, 32

END_BYTE = 0xFF  # never occurs in UTF-8
PADDING = bytes([END_BYTE]) * 8
BLANK, NEWLINE, APOSTROPHE, HYPHEN, PERIOD, COMMA, UNDERSCORE = b" \n'-.,_"
AT, COLON, SLASH, QUOTE, LESS, GREATER, DELETE = b'@:/"<>\x7f'
CURLY_APOSTROPHE, NON_JOINER, JOINER = 0x2019, 0x200C, 0x200D
S, T, M, D, R, V, L, E, W = b"stmdrvlew"
LOWER_A, LOWER_Z, CASE_BIT = ord("a"), ord("z"), 0x20
CODE_POINTS = 0x110000


@cache
def character_kinds() -> Bytes:
    """The kind of every code point, by the `regex` module's classes; one past the last is END."""
    everything = np.arange(CODE_POINTS, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    kinds = np.full(CODE_POINTS + 1, OTHER, np.uint8)
    kinds[CODE_POINTS] = END
    classes = {LETTER: r"\p{L}+", MARK: r"\p{M}+", DIGIT: r"\p{N}+", SPACE: r"\s+"}
    for kind, pattern in classes.items():
        for run in regex.finditer(pattern, everything):
            kinds[run.start() : run.end()] = kind
    for run in regex.finditer(r"\p{Han}+", everything):
        script = kinds[run.start() : run.end()]
        script[script == LETTER] = HAN
    return kinds


@compiled_inline
def read_character(data: Bytes, at: int) -> tuple[int, int]:
    """The code point that starts at byte `at`, and where the next one starts."""
    lead = data[at] & 0xFF  # widens the byte to a signed integer
    if lead < 0x80:
        return lead, at + 1
    if lead == END_BYTE:
        return CODE_POINTS, at + 1
    second = data[at + 1] & 0x3F
    if lead < 0xE0:
        return (lead & 0x1F) << 6 | second, at + 2
    third = data[at + 2] & 0x3F
    if lead < 0xF0:
        return (lead & 0x0F) << 12 | second << 6 | third, at + 3
    return (lead & 0x07) << 18 | second << 12 | third << 6 | data[at + 3] & 0x3F, at + 4


@compiled_inline
def kind_at(data: Bytes, kinds: Bytes, at: int) -> int:
    return int(kinds[read_character(data, at)[0]])


@compiled_inline
def character_start(data: Bytes, at: int) -> int:
    """The first byte of the character that byte `at` belongs to."""
    while data[at] & 0xC0 == 0x80:
        at -= 1
    return at


@compiled_inline
def run_end(data: Bytes, kinds: Bytes, at: int, wanted: int) -> int:
    """The end of the run of characters, from `at`, whose kinds are among `wanted`."""
    while True:
        code, following = read_character(data, at)
        if not kinds[code] & wanted:
            return at
        at = following


@compiled_inline
def family(kind: int, letters: int) -> int:
    """The kinds that share a run with `kind`: letters, digits, or all else that is visible."""
    if kind & letters:
        return letters
    return DIGIT if kind == DIGIT else (MARK | OTHER) & ~letters


@compiled_inline
def gpt2_end(data: Bytes, kinds: Bytes, start: int) -> int:
    """`GPT2_PATTERN`, one alternative after another."""
    if data[start] == APOSTROPHE:
        first, second = data[start + 1], data[start + 2]
        if first in (S, T, M, D):
            return start + 2
        if (first in (R, V) and second == E) or (first == L and second == L):
            return start + 3
    body = start + (data[start] == BLANK)
    kind = kind_at(data, kinds, body)
    if kind & ~SPACE:
        return run_end(data, kinds, body, family(kind, LETTER | HAN))
    end = run_end(data, kinds, start, SPACE)
    last = character_start(data, end - 1)
    return end if data[end] == END_BYTE or last == start else last


@compiled_inline
def is_ascii_letter(byte: int) -> bool:
    return LOWER_A <= byte | CASE_BIT <= LOWER_Z


@compiled_inline
def han_end(data: Bytes, kinds: Bytes, start: int) -> int:
    """A run of Han, with any lone Latin letters in it: they may be part of a word, as in 阿Q."""
    end = run_end(data, kinds, start, HAN)
    while is_ascii_letter(data[end]) and (
        data[end + 1] <= BLANK
        or (data[end + 1] >= 0x80 and not kind_at(data, kinds, end + 1) & (LETTER | MARK | DIGIT))
    ):
        end = run_end(data, kinds, end + 1, HAN)
    return end


@compiled_inline
def address_end(data: Bytes, kinds: Bytes, start: int) -> int:
    """The rest of a web or mail address: visible ASCII, up to its last letter, digit or slash."""
    end = at = start
    while BLANK < data[at] < DELETE and data[at] not in (QUOTE, LESS, GREATER, COMMA):
        at += 1
        if kinds[data[at - 1]] != OTHER or data[at - 1] == SLASH:
            end = at
    return end


@compiled_inline
def initials_end(data: Bytes, period: int) -> int:
    """From the first period of `U.S.` or `Ph.D.` to its end; `period` itself if it is neither."""
    end = period
    while is_ascii_letter(data[end + 1]) and data[end + 2] == PERIOD:
        end += 2
    return end + (end > period)


@compiled_inline
def spelled_word_end(data: Bytes, kinds: Bytes, start: int) -> int:
    """Letters and digits, held together as in `don't`, `well-known`, `1,000.5` and `U.S.`."""
    end = start
    while True:
        end = run_end(data, kinds, end, LETTER | MARK | DIGIT)
        link, following = read_character(data, end)
        if link == BLANK:
            return end
        after = kind_at(data, kinds, following)
        is_www = end == start + 3 and data[start] == data[start + 1] == data[start + 2] == W
        if link in (APOSTROPHE, CURLY_APOSTROPHE, HYPHEN, UNDERSCORE, NON_JOINER, JOINER):
            holds = after & (LETTER | DIGIT) != 0
        elif (link == COLON and data[following] == data[following + 1] == SLASH) or (
            after == LETTER and (link == AT or (link == PERIOD and is_www))
        ):
            return address_end(data, kinds, end)
        elif link == PERIOD and after == LETTER and end - start <= 2:
            return initials_end(data, end)
        else:
            is_number = data[end - 1] < 0x80 and kinds[data[end - 1]] == after == DIGIT
            holds = is_number and link in (PERIOD, COMMA)
        if not holds:
            return end
        end = following


@compiled_inline
def sign_end(data: Bytes, kinds: Bytes, start: int) -> int:
    """One sign with its repeats (`...`), its marks and whatever is joined to it (👩‍💻)."""
    first, end = read_character(data, start)
    previous = first
    while True:
        code, following = read_character(data, end)
        joined = code == JOINER or (previous == JOINER and kinds[code] == OTHER)
        if not (code == first or kinds[code] == MARK or joined):
            return end
        previous, end = code, following


@compiled_inline
def piece_end(data: Bytes, kinds: Bytes, start: int, rule: int) -> int:
    """Where the piece at `start` ends; `start` itself if the rule skips this character."""
    if rule == GPT2:
        return gpt2_end(data, kinds, start)
    kind = kind_at(data, kinds, start)
    if kind == SPACE:
        return start + (rule == WORDS and data[start] == NEWLINE)
    if rule == CHARACTERS:
        return run_end(data, kinds, start, family(kind, LETTER | HAN | MARK))
    if kind == HAN:
        return han_end(data, kinds, start)
    if kind & (LETTER | DIGIT):
        return spelled_word_end(data, kinds, start)
    return sign_end(data, kinds, start)


@compiled_inline
def safe_cut(data: Bytes, kinds: Bytes, near: int) -> int:
    """The first place after `near` where every rule ends a piece, whatever came before."""
    at = character_start(data, near)
    previous = SPACE
    while True:
        code, following = read_character(data, at)
        kind = int(kinds[code])
        word_ends = kind == SPACE and previous != SPACE
        if kind == END or word_ends or (previous == HAN and kind == OTHER):
            return at
        previous, at = kind, following
