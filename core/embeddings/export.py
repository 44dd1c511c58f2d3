"""Vectors in the files that other tools read."""

import re
from collections.abc import Iterator, Sequence

from ..arrays import Floats
from ..spreadsheet import as_text, to_csv
from .vectors import WordVectors

# These formats have no quoting: whitespace in a word would shift the rest of its row.
_UNSAFE = re.compile(r"[\s\x00-\x1f\x7f\ufeff\ud800-\udfff]")


def plain_words(words: Sequence[str]) -> list[str]:
    r"""Distinct names with no whitespace. A space becomes `\u0020`; a repeated name gets `#2`."""
    names: dict[str, None] = {}
    for word in words:
        name = base = _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", word) or "#"
        repeat = 1
        while name in names:
            repeat += 1
            name = f"{base}#{repeat}"
        names[name] = None
    return list(names)


def _number_lines(vectors: Floats, separator: str) -> Iterator[str]:
    line = separator.join(["%.6g"] * vectors.shape[1]) + "\n"
    return (line % tuple(row.tolist()) for row in vectors)


def word2vec_text(space: WordVectors) -> bytes:
    """For gensim's `KeyedVectors.load_word2vec_format`."""
    rows = zip(plain_words(space.words), _number_lines(space.vectors, " "), strict=True)
    header = "{} {}\n".format(*space.vectors.shape).encode()
    return header + b"".join(f"{word} {numbers}".encode() for word, numbers in rows)


def projector_vectors(space: WordVectors) -> bytes:
    """The Embedding Projector's first file: a vector a line."""
    return b"".join(map(str.encode, _number_lines(space.vectors, "\t")))


def projector_metadata(space: WordVectors) -> bytes:
    """Its second file: a header, then each word and its count."""
    rows = zip(plain_words(space.words), space.counts.tolist(), strict=True)
    return ("word\tcount\n" + "".join(f"{as_text(w)}\t{count}\n" for w, count in rows)).encode()


def map_csv(words: Sequence[str], points: Floats) -> bytes:
    """Each word's place on a map."""
    places = points.astype(float).round(5).tolist()
    rows = ([word, *place] for word, place in zip(words, places, strict=True))
    return to_csv(["word", *"xyz"[: points.shape[1]]], rows)
