"""A text as words in sentences, and words as a text again."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from ..arrays import Bools, Ids, Longs
from .chinese import segment
from .look_alikes import look_alikes_in, replace_all, usual_forms
from .scanner import Pieces, expand, offsets_of, scan, scan_bytes
from .scanner_rules import BLANK, DIGIT, HAN, LETTER, PADDING, WORDS, character_kinds
from .stream import TokenStream
from .word_list import parse_word_list, protect
from .words_sentences import (
    CHINESE,
    LINE_END,
    Layout,
    first_characters,
    read_layout,
    spellings_of,
)

# Given runs of Han, one a line, and how often each occurs: the same lines with spaces in them.
Segmenter = Callable[[str, Ids], str]

_LONGEST_MEAN_WORD = 4  # characters; with longer runs between spaces, the spaces are pauses

_UNSPACED = regex.compile(r"[\p{Han}\u3000-\u303f\uff00-\uffef]")
_OPENERS, _CLOSERS, _DASHES = "([{“‘«$£#", ".,;:!?%)]}”’»…", "—/"


def split_words(
    text: str, *, word_list: Sequence[str] = (), segmenter: Segmenter = segment
) -> TokenStream:
    """Words and punctuation as written, with Chinese segmented. Ids go by falling count.

    >>> split_words("It rains. It _pours_.").vocabulary
    ('It', '.', 'rains', 'pours')

    An entry of `word_list` is kept whole, or is split where it has a slash.

    >>> split_words("I cannot see New York", word_list=["can/not", "New York"]).vocabulary
    ('I', 'can', 'not', 'see', 'New_York')
    """
    entries = parse_word_list(word_list) if isinstance(word_list, str) else tuple(word_list)
    text, listed = protect(usual_forms(text), entries) if entries else (text, {})
    pieces = scan(text, WORDS)
    if look_alikes := look_alikes_in(pieces.spellings.tobytes().decode(errors="replace")):
        pieces = scan(replace_all(text, look_alikes), WORDS)
    layout = read_layout(pieces)
    is_uncut = CHINESE in layout.roles and not _is_segmented(pieces, layout)
    if is_uncut and len(layout.wraps_in_chinese):
        pieces = scan_bytes(_without_line_ends(pieces, layout.wraps_in_chinese), WORDS)
        layout = read_layout(pieces)
    vocabulary, words, sizes = _words_of_pieces(pieces, layout, segmenter if is_uncut else None)
    if is_uncut or listed:
        vocabulary, words = _without_repeats(vocabulary, words, listed)
    counts = np.bincount(words, np.repeat(pieces.counts, sizes), len(vocabulary))
    ranked, new_ids = _by_falling_count(vocabulary, counts)
    ids = expand(pieces.order, new_ids[words], offsets_of(sizes), int(counts.sum()))
    bounds = sentence_bounds(sizes.take(pieces.order), layout.sentence_starts)
    return TokenStream(ranked, ids, bounds, entries)


def fold_spelling(text: str) -> str:
    """Lower case, with a straight apostrophe (phones curl it) and no look-alike characters."""
    return usual_forms(text).lower().replace("’", "'")


def are_words(vocabulary: tuple[str, ...]) -> Bools:
    """Which entries are words or numbers, and not punctuation."""
    is_word: Bools = character_kinds()[first_characters(vocabulary)] & (LETTER | HAN | DIGIT) != 0
    return is_word


def fold_words(stream: TokenStream) -> TokenStream:
    """The same sentences in lower case and without punctuation. Ids go by falling count."""
    is_word = are_words(stream.vocabulary)
    lowered = fold_spelling(" ".join(compress(stream.vocabulary, is_word.tolist())))
    numbers: dict[str, int] = {}
    folded = np.array(
        [numbers.setdefault(word, len(numbers)) for word in lowered.split()], np.int32
    )
    counts = np.bincount(folded, stream.counts[is_word], len(numbers))
    ranked, new_ids = _by_falling_count(list(numbers), counts)
    ids = expand(stream.ids, new_ids[folded], offsets_of(is_word), int(counts.sum()))
    bounds = sentence_bounds(is_word.take(stream.ids), stream.bounds[:-1])
    return TokenStream(ranked, ids, bounds, stream.word_list)


def join_words(words: Iterable[str]) -> str:
    """Words with the spaces that a writer would put between them.

    >>> join_words(["He", "said", ",", '"', "Go", "!", '"']), join_words(["我", "喜欢", "。"])
    ('He said, "Go!"', '我喜欢。')
    """
    return "".join(with_spaces(filter(None, words)))


def with_spaces(words: Iterable[str]) -> list[str]:
    """Each word, with a space before it if a writer would put one there."""
    parts: list[str] = []
    open_quotes: set[str] = set()
    glued = True
    for word in words:
        opens, closes = word[-1] in _OPENERS, word[0] in _CLOSERS
        if word in ("'", '"'):
            closes = word in open_quotes or (word == '"' and parts[-1:] in (["."], ["!"], ["?"]))
            opens = not closes
            (open_quotes.add if opens else open_quotes.discard)(word)
        is_dash = word[0] in _DASHES or word == "--"
        parts.append(word if glued or closes or is_dash or _UNSPACED.match(word) else f" {word}")
        glued = opens or is_dash or bool(_UNSPACED.match(word[-1]))
    return parts


def sentence_bounds(sizes: Ids | Bools, starts: Longs) -> Longs:
    """Bounds in tokens, given each piece's size in tokens and the pieces that start sentences."""
    lengths = np.add.reduceat(sizes, starts, dtype=np.int32)
    return offsets_of(lengths[lengths > 0])


def _by_falling_count(words: Sequence[str], counts: NDArray[Any]) -> tuple[tuple[str, ...], Ids]:
    """The words that occur, most frequent first, and the new id of each old one."""
    ranking = np.argsort(-counts, kind="stable")
    new_ids = np.empty(len(words), np.int32)
    new_ids[ranking] = np.arange(len(words))
    return tuple(np.array(words, object)[ranking[: np.count_nonzero(counts)]].tolist()), new_ids


def _without_line_ends(pieces: Pieces, places: Longs) -> bytes:
    """The text with nothing left between the two neighbours of each of these line ends."""
    before = pieces.starts[places - 1] + np.diff(pieces.offsets)[pieces.order[places - 1]]
    edges = np.zeros(len(pieces.data), np.int8)
    edges[before], edges[pieces.starts[places + 1]] = 1, -1
    return bytes(pieces.data[np.cumsum(edges, dtype=np.int8) == 0][: -len(PADDING)])


def _is_segmented(pieces: Pieces, layout: Layout) -> bool:
    """Whether the writer put spaces between Chinese words, as word2vec corpora have them."""
    places = np.flatnonzero((layout.roles == CHINESE).take(pieces.order))
    widths = np.diff(pieces.offsets)[pieces.order[places]]
    before, after = pieces.starts[places] - 1, pieces.starts[places] + widths
    spaced = (pieces.data[before] == BLANK) | (pieces.data[after] == BLANK)
    return bool(spaced.mean() > 0.8 and widths.mean() < 3 * _LONGEST_MEAN_WORD)  # 3 bytes each


def _words_of_pieces(
    pieces: Pieces, layout: Layout, segmenter: Segmenter | None
) -> tuple[list[str], Ids, Ids]:
    """A vocabulary, the words of the distinct pieces in a row, and how many each piece has.

    A run of Han has many. A line end has none, nor have the underscores around _italics_.
    """
    is_markup = (layout.roles == LINE_END) | (pieces.spellings[pieces.offsets[:-1]] == ord("_"))
    sizes = (~is_markup).astype(np.int32)
    if segmenter is None:
        return layout.spellings, np.flatnonzero(sizes).astype(np.int32), sizes
    is_chinese = layout.roles == CHINESE
    lines = "\n".join(compress(layout.spellings, is_chinese.tolist())) + "\n"
    segmented = scan(segmenter(lines, pieces.counts[is_chinese]), WORDS)
    chinese_words = spellings_of(segmented)
    is_line_end = segmented.order == chinese_words.index("\n")
    sizes[is_chinese] = np.diff(np.flatnonzero(is_line_end), prepend=-1) - 1
    others = list(compress(layout.spellings, (~is_chinese).tolist()))
    words = np.repeat(np.cumsum(~is_chinese, dtype=np.int32) - 1, sizes)
    words[np.repeat(is_chinese, sizes)] = segmented.order[~is_line_end] + len(others)
    return others + chinese_words, words, sizes


def _without_repeats(
    vocabulary: list[str], words: Ids, renamed: Mapping[str, str]
) -> tuple[list[str], Ids]:
    """One id for each spelling, once the placeholders have their words back. Others go unused."""
    if renamed:
        vocabulary = [renamed.get(word, word) for word in vocabulary]
    last_place = dict(zip(vocabulary, range(len(vocabulary)), strict=True))
    return vocabulary, np.fromiter(map(last_place.get, vocabulary), np.int32)[words]
