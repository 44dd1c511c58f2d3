"""A text as words in sentences, and words as a text again."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from ..arrays import Bools, Ids, Longs
from ..compiled import in_parallel
from .scanner import Pieces, offsets_of, scan, scan_bytes, spread
from .scanner_rules import DIGIT, HAN, LETTER, PADDING, WORDS, character_kinds
from .stream import TokenStream
from .words_sentences import (
    CHINESE,
    LINE_END,
    Layout,
    first_characters,
    read_layout,
    spellings_of,
)

RUNS_A_CALL = 20_000  # bounds the Python strings that the segmenter has alive at once

_UNSPACED = regex.compile(r"[\p{Han}\u3000-\u303f\uff00-\uffef]")
_OPENERS, _CLOSERS, _DASHES = "([{“‘«$£#", ".,;:!?%)]}”’»…", "—/"


def split_words(text: str) -> TokenStream:
    """Words and punctuation as written, with Chinese segmented. Ids go by falling count.

    >>> split_words("It rains. It pours.").vocabulary
    ('It', '.', 'rains', 'pours')
    """
    pieces = scan(text, WORDS)
    layout = read_layout(pieces)
    if len(layout.wraps_in_chinese):
        pieces = scan_bytes(_without_line_ends(pieces, layout.wraps_in_chinese), WORDS)
        layout = read_layout(pieces)
    vocabulary, words, offsets = _words_of_pieces(layout)
    sizes = np.diff(offsets).astype(np.int32)
    counts = np.bincount(words, np.repeat(pieces.counts, sizes), len(vocabulary))
    ranked, new_ids = _by_falling_count(vocabulary, counts)
    ids = spread(pieces.order, new_ids[words], offsets, int(counts.sum()))
    return TokenStream(
        ranked, ids, sentence_bounds(sizes.take(pieces.order), layout.sentence_starts)
    )


def fold_spelling(text: str) -> str:
    """Lower case, with a straight apostrophe. Phones and word processors curl it."""
    return text.lower().replace("’", "'")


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
    ids = spread(stream.ids, new_ids[folded], offsets_of(is_word), int(counts.sum()))
    return TokenStream(ranked, ids, sentence_bounds(is_word.take(stream.ids), stream.bounds[:-1]))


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


def _words_of_pieces(layout: Layout) -> tuple[list[str], Ids, Longs]:
    """A vocabulary, and each distinct piece's words in it: none for a line end, many for Han."""
    is_chinese = layout.roles == CHINESE
    sizes = (layout.roles != LINE_END).astype(np.int64)
    if not is_chinese.any():
        return layout.spellings, np.flatnonzero(sizes).astype(np.int32), offsets_of(sizes)
    segmented = scan(_segment(list(compress(layout.spellings, is_chinese.tolist()))), WORDS)
    chinese_words = spellings_of(segmented)
    is_line_end = segmented.order == chinese_words.index("\n")
    sizes[is_chinese] = np.diff(np.flatnonzero(is_line_end), prepend=-1) - 1
    words = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    words[np.repeat(is_chinese, sizes)] = segmented.order[~is_line_end] + len(sizes)
    return layout.spellings + chinese_words, words, offsets_of(sizes)


def _segment(runs: list[str]) -> str:
    """Runs of Han, one a line, with spaces between their words."""
    import rjieba  # loads its dictionary, which an English corpus never needs

    batches = ["\n".join(runs[at : at + RUNS_A_CALL]) for at in range(0, len(runs), RUNS_A_CALL)]
    # Guessing words beyond the dictionary invents some (厨房/里切), and is worth it only for
    # traditional characters, which the dictionary lacks.
    guess = sum(map(batches[0].count, "們這說個來為")) > sum(map(batches[0].count, "们这说个来为"))
    return "".join(in_parallel(lambda batch: " ".join(rjieba.cut(batch, guess)) + "\n", batches))
