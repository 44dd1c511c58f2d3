"""Where sentences begin, judged by punctuation and layout rather than by line ends alone."""

from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from ..arrays import Bools, Bytes, Ids, Longs
from .scanner import Pieces
from .scanner_rules import BLANK, DIGIT, HAN, LETTER, character_kinds

# What a piece means for a sentence. Roles are bits, so a set of roles is a mask.
STOP, WIDE_STOP, CLOSER, PAUSE, ABBREVIATION, LOWER_CASE, CHINESE, LINE_END = (
    1 << bit for bit in range(8)
)
ENDING = STOP | WIDE_STOP | CLOSER

_SIGNS = {
    STOP: ".!?",
    WIDE_STOP: "。！？｡।؟",  # these need no space after them
    CLOSER: "\"'”’»)]）】》」』_*…",
    PAUSE: ",;:，、；：",
    LINE_END: "\n",
}
_SIGN_ROLES = {sign: role for role, signs in _SIGNS.items() for sign in signs}
_ABBREVIATIONS = frozenset(
    {"Mr", "Mrs", "Ms", "Dr", "St", "Prof", "Rev", "Capt", "Col", "Gen", "Lt", "Mt", "Jr", "Sr"}
    | {"vs", "cf", *ascii_uppercase.replace("I", "")}
)
_BEFORE_NUMBERS = frozenset(  # `Fig. 3`; before a word, their period does end a sentence
    {"fig", "figs", "vol", "vols", "p", "pp", "no", "nos", "ch", "chap", "sec", "eq", "art", "c"}
    | {"ca", "jan", "feb", "mar", "apr", "aug", "sep", "sept", "oct", "nov", "dec"}
)
LINES_PER_STOP = 8  # with fewer stops than this, a text is a list, and each line stands alone


@dataclass(frozen=True, eq=False)
class Layout:
    """Places are indexes into `Pieces.order`."""

    spellings: list[str]  # of the distinct pieces
    roles: Bytes  # of the distinct pieces
    sentence_starts: Longs  # rising, from 0
    wraps_in_chinese: Longs  # line ends that only wrap, and may have cut a word in two


def read_layout(pieces: Pieces) -> Layout:
    """Find the sentences in pieces that were cut by the WORDS rule."""
    spellings = spellings_of(pieces)
    roles = _roles(spellings, np.diff(pieces.offsets))
    # Two line ends close the text, so place -1 and the places after the last are safe to read.
    role = np.append(roles.take(pieces.order), np.full(2, LINE_END, np.uint8))
    after_stops = _after_stops(pieces, role, spellings)
    line_ends = np.flatnonzero(role[:-2] == LINE_END)
    wraps = _only_wraps(pieces, role, line_ends, len(after_stops))
    is_start = np.zeros(len(role), np.bool_)
    is_start[0] = is_start[after_stops] = is_start[line_ends[~wraps] + 1] = True
    in_chinese = wraps & (role[line_ends - 1] == CHINESE) & (role[line_ends + 1] == CHINESE)
    return Layout(spellings, roles, np.flatnonzero(is_start[:-2]), line_ends[in_chinese])


def spellings_of(pieces: Pieces) -> list[str]:
    """The distinct pieces as strings, decoded in one call. None may hold a space."""
    spaced = np.insert(pieces.spellings, pieces.offsets[1:], BLANK)
    return spaced.tobytes().decode("utf-8", "surrogatepass").split(" ")[:-1]


def first_characters(words: list[str] | tuple[str, ...]) -> Ids:
    return np.array(words, dtype="U1").view(np.int32)


def _roles(spellings: list[str], sizes: Longs) -> Bytes:
    first = first_characters(spellings)
    kinds = character_kinds()[first]
    roles = np.zeros(len(spellings), np.uint8)
    roles[(first >= ord("a")) & (first <= ord("z"))] = LOWER_CASE
    roles[kinds == HAN] = CHINESE
    for piece in np.flatnonzero(kinds & (LETTER | HAN | DIGIT) == 0).tolist():
        spelling = spellings[piece]
        trails_off = spelling.startswith("..")  # like a closing quote, it may not end the sentence
        roles[piece] = _SIGN_ROLES.get(spelling[0], 0) | (CLOSER if trails_off else 0)
    short = np.flatnonzero((kinds == LETTER) & (sizes <= 4)).tolist()
    roles[[piece for piece in short if spellings[piece] in _ABBREVIATIONS]] |= ABBREVIATION
    return roles


def _touches_next(pieces: Pieces, places: Longs) -> Bools:
    piece = pieces.order[places]
    ends = pieces.starts[places] + pieces.offsets[piece + 1] - pieces.offsets[piece]
    touches: Bools = pieces.starts.take(places + 1, mode="clip") == ends
    return touches


def _after_stops(pieces: Pieces, role: Bytes, spellings: list[str]) -> Longs:
    """The places that follow a sentence's closing signs, such as `.` or `?!”`."""
    signs = np.flatnonzero(role & ENDING != 0)
    if not len(signs):
        return signs
    touches = _touches_next(pieces, signs)
    is_last = ~touches | (role[signs + 1] & ENDING == 0)
    firsts = np.flatnonzero(np.append(True, is_last[:-1]))
    cluster = np.bitwise_or.reduceat(role[signs], firsts)
    after = signs[is_last] + 1
    next_word = role[after + (role[after] == LINE_END)]

    set_apart = ~touches[is_last] | (role[after] & (LINE_END | CHINESE) != 0)  # not `os.path`
    is_period = pieces.data[pieces.starts[signs[firsts]]] == ord(".")
    abbreviated = is_period & (cluster == STOP) & (role[signs[firsts] - 1] & ABBREVIATION != 0)
    next_byte = pieces.data[pieces.starts.take(after + (role[after] == LINE_END), mode="clip")]
    numbered = np.flatnonzero(is_period & (next_byte >= ord("0")) & (next_byte <= ord("9")))
    before = pieces.order[signs[firsts[numbered]] - 1].tolist()
    abbreviated[numbered[[spellings[it].lower() in _BEFORE_NUMBERS for it in before]]] = True
    runs_on = next_word & LOWER_CASE != 0  # “Who?” said he.
    full_stops = is_period & set_apart & ~abbreviated
    if 2 * runs_on[full_stops].sum() > full_stops.sum():  # this writer uses no capitals
        runs_on &= cluster & CLOSER != 0
    else:
        runs_on &= (cluster & CLOSER != 0) | ~is_period
    stops = (cluster & STOP != 0) & set_apart & ~abbreviated & ~runs_on
    places: Longs = after[stops | (cluster & WIDE_STOP != 0)]
    return places


def _only_wraps(pieces: Pieces, role: Bytes, line_ends: Longs, stops: int) -> Bools:
    """Which line ends fall inside a sentence, unless a stop says otherwise."""
    before, after = role[line_ends - 1], role[line_ends + 1]
    single = (before != LINE_END) & (after != LINE_END)
    if not single.any() or stops * LINES_PER_STOP < single.sum():
        return np.zeros(len(line_ends), np.bool_)
    widths = np.diff(pieces.starts[line_ends], prepend=0)
    unfinished = single & (before & ENDING == 0)
    wraps: Bools = single & ((before & PAUSE != 0) | (after & LOWER_CASE != 0))
    if 2 * widths[unfinished].sum() > widths[single].sum():  # hard-wrapped prose, or verse
        # A line well short of the usual width is a heading or an item of a list.
        wraps |= single & (widths >= 0.6 * np.median(widths[unfinished]))
    return wraps
