"""Word vectors from other tools: word2vec text and binary, GloVe, fastText's .vec, Projector."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..arrays import Floats, Longs
from ..errors import Message, UserError
from ..spreadsheet import as_text
from .vectors import WordVectors

MOST_WORDS = 50_000
MOST_NUMBERS = 15_000_000  # in all rows together: 60 MB
MOST_DIM = 4096
FEWEST_UNANNOUNCED = 5  # numbers in a row before a file with no header counts as vectors

_NUMBER = rb"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_HEADER = re.compile(rb"(\d{1,12}) (\d{1,6}) ?\r?\n")
_TEXT_ROW = re.compile(rb"\S+(?: %b)+ *\r?" % _NUMBER)
_TSV_ROW = re.compile(rb"%b(?:\t%b)+\s*" % (_NUMBER, _NUMBER))
_ESCAPED = re.compile(r"\\u([0-9a-f]{4})")  # how export.py writes whitespace in a word
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\ufffd]")
_BOM = b"\xef\xbb\xbf"

Row = tuple[bytes, Floats]


@dataclass(frozen=True, eq=False, repr=False)
class FileVectors(WordVectors):
    rows_in_file: int
    rows_read: int

    @property
    def notices(self) -> tuple[Message, ...]:
        """Whatever was left out."""
        return _notices(self.rows_in_file, self.rows_read, len(self.words))


def format_of(data: bytes) -> str | None:
    """The layout, judged by the first lines: text, binary or projector. None for other files."""
    start = data[:200_000].removeprefix(_BOM)
    header = _HEADER.match(start)
    lines = start[header.end() if header else 0 :].split(b"\n")[:2]
    widths = {len(line.split()) - 1 for line in lines}
    if header and _TEXT_ROW.fullmatch(lines[0]):
        return "text" if len(lines[0].split()) - 1 == int(header[2]) > 1 else None
    if header:  # a word, a space, then floats, some of whose bytes are not text
        numbers = start[header.end() :].partition(b" ")[2][: 8 * int(header[2])]
        return "binary" if _NOT_TEXT.search(numbers.decode("utf-8", "replace")[:-1]) else None
    if len(lines) < 2 or len(widths) > 1:
        return None
    if all(map(_TSV_ROW.fullmatch, lines)):
        return "projector"
    is_glove = all(map(_TEXT_ROW.fullmatch, lines)) and min(widths) >= FEWEST_UNANNOUNCED
    return "text" if is_glove and b"." in lines[0].partition(b" ")[2] else None


def read_vectors(data: bytes, *, metadata: bytes | None = None) -> FileVectors:
    """Read a file's first 50,000 rows. The Projector's vectors need their `metadata` file.

    >>> read_vectors(b"2 2\\ncat 1 0\\ndog 1 1\\n").nearest("cat")
    [('dog', 0.707)]
    """
    kind, file = format_of(data), io.BytesIO(data)
    file.seek(len(_BOM) * data.startswith(_BOM))
    if kind is None:
        raise UserError(
            "These are not word vectors. Use word2vec text or binary, GloVe, fastText's .vec, "
            "or the Embedding Projector's two files."
        )
    counts = None
    if header := _HEADER.match(data, file.tell()):
        total, dim = map(int, header.groups())
        file.seek(header.end())
    else:
        total = data.rstrip().count(b"\n") + 1
        dim = len(data[:200_000].partition(b"\n")[0].split()) - (kind == "text")
    if dim > MOST_DIM:
        raise UserError("A vector may have {most:,} numbers, not {dim:,}.", most=MOST_DIM, dim=dim)
    wanted = min(total, MOST_WORDS, MOST_NUMBERS // dim)
    if kind == "projector":
        labels, counts = _read_metadata(metadata, total)
        rows = _text_rows((b"%b %b" % pair for pair in zip(labels, file, strict=False)), dim)
    else:
        rows = _binary_rows(data, file.tell(), dim) if kind == "binary" else _text_rows(file, dim)
    return _collect(islice(rows, wanted), (wanted, dim), total, counts)


def _text_rows(lines: Iterator[bytes], dim: int) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        word, *numbers = line.rsplit(None, dim) or [b""]  # GloVe has words with a space in them
        try:
            yield word, np.array(numbers, np.float32).reshape(dim)
        except ValueError:
            raise UserError(
                "Row {number:,} of the vectors is not a word with {dim} numbers. "
                "The file may be damaged or cut short.",
                number=number,
                dim=dim,
            ) from None


def _binary_rows(data: bytes, start: int, dim: int) -> Iterator[Row]:
    while 0 <= (space := data.find(b" ", start)) < len(data) - 4 * dim:
        yield data[start:space].lstrip(b"\n"), np.frombuffer(data, "<f4", dim, space + 1)
        start = space + 1 + 4 * dim


def _read_metadata(metadata: bytes | None, total: int) -> tuple[list[bytes], Longs | None]:
    """A word a line. With several columns there is a header, and one may be called `count`."""
    if metadata is None:
        raise UserError(
            "These are the Embedding Projector's vectors, without their words. "
            "Choose the metadata file together with them."
        )
    table = [line.split(b"\t") for line in metadata.removeprefix(_BOM).rstrip(b"\r\n").splitlines()]
    columns = [name.lower() for name in table.pop(0)] if table and len(table[0]) > 1 else []
    if len(table) != total:
        raise UserError(
            "The metadata names {words:,} {words:word|words}, but there are {total:,} vectors. "
            "Choose two files that were saved together.",
            words=len(table),
            total=total,
        )
    table = [row + [b""] * len(columns) for row in table[:MOST_WORDS]]
    words = [row[columns.index(b"word") if b"word" in columns else 0] or b"#" for row in table]
    if b"count" not in columns:
        return words, None
    cells = [row[columns.index(b"count")] for row in table]
    counts = np.array([int(cell) if cell.isdigit() and len(cell) < 10 else 0 for cell in cells])
    return list(map(_without_guard, words)), counts


def _without_guard(word: bytes) -> bytes:
    """Our export puts an apostrophe before a word that a spreadsheet would run as a formula."""
    text = word.decode("utf-8", "replace")
    return word[1:] if text.startswith("'") and as_text(text[1:]) == text else word


def _collect(
    rows: Iterator[Row], shape: tuple[int, int], total: int, counts: Longs | None
) -> FileVectors:
    words: dict[str, int] = {}
    vectors, read = np.empty(shape, np.float32), 0
    with np.errstate(over="ignore", invalid="ignore"):
        for read, (name, vector) in enumerate(rows, 1):
            vectors[read - 1] = vector
            if 0 < vector @ vector < np.inf:
                words.setdefault(_unescaped(name), read - 1)
    if read < shape[0]:
        raise UserError(
            "The file promises {total:,} vectors, but ends after {read:,}. It was cut short.",
            total=total,
            read=read,
        )
    if len(words) < 2:
        raise UserError("The file has fewer than two usable vectors.")
    kept = list(words.values())
    known = np.zeros(len(kept), np.int64) if counts is None else counts[kept]
    return FileVectors(tuple(words), vectors[kept], known, total, read)


def _unescaped(name: bytes) -> str:
    word = _ESCAPED.sub(lambda match: chr(int(match[1], 16)), name.decode("utf-8", "replace"))
    return word.encode("utf-8", "replace").decode()


def _notices(total: int, read: int, kept: int) -> tuple[Message, ...]:
    notices = []
    if read < total:
        notices.append(
            Message("The first {read:,} of its {total:,} rows were read.", read=read, total=total)
        )
    if kept < read:
        notices.append(
            Message(
                "{count:,} {count:row was|rows were} left out: a repeated word, or a vector of "
                "zeros or NaN.",
                count=read - kept,
            )
        )
    return tuple(notices)
