"""The most memory that reading, splitting and indexing a corpus will take."""

import io
import zipfile
from collections.abc import Sequence

from ..corpus.corpus import Corpus
from ..corpus.reading import Upload, check_sizes, format_of
from ..corpus.stream import TokenStream

# One emoji makes Python store every character in four bytes, and cleaning makes copies.
_PER_BYTE = 14
_PER_WORD_XML_BYTE = 15
_PER_PDF_BYTE = 200  # its pages are compressed, and each drawing command becomes objects
# Bytes of Python objects for each of these signs: a table's rows, and JSON's values.
_PER_SIGN = {
    "table": {b"\n": 80, b"\r": 80},
    "records": {b'"': 75, b",": 50, b"\n": 50, b"{": 100, b"[": 100},
}


def splitting_bytes(corpus: Corpus) -> int:
    return len(corpus.text) * {"en": 10, "zh": 40}[corpus.language]


def concordance_bytes(stream: TokenStream) -> int:
    return 20 * len(stream.ids) + 24 * len(stream.vocabulary)


def reading_bytes(uploads: Sequence[Upload], max_bytes: int) -> int:
    """Raises UserError if the files are plainly over the limit."""
    check_sizes(uploads, max_bytes)
    return sum(_PER_BYTE * upload.least_size for upload in uploads) + max(
        _parsing_bytes(upload, max_bytes) for upload in uploads
    )


def _parsing_bytes(upload: Upload, max_bytes: int) -> int:
    data, kind = upload.data, format_of(upload)
    if kind == "pdf":
        return max(min(_PER_PDF_BYTE * len(data), _PER_BYTE * (max_bytes - len(data))), 0)
    if kind == "word":
        return _PER_WORD_XML_BYTE * min(_unpacked_size(data), max_bytes)
    return sum(cost * data.count(sign) for sign, cost in _PER_SIGN.get(kind, {}).items())


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except zipfile.BadZipFile, NotImplementedError, ValueError:
        return 0  # the reader will name the damage
